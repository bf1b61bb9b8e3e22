// What a post's text says about members and other posts.
import { longId, parseId, profilePath } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../../kernel/database';
import { basePathOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPosts } from './load';
import type { Post } from './model';

/** Not after a character of an address, so `ann@example.org` and `example.org/@ann` name nobody. */
const MENTION = /(?<![\w@/.+=-])@([\w.-]{2,40})(?![\w@])/g;
const POST_ID = /(?<![\w&/#])#([0-9A-Za-z]{4,17})\b/g;
const REFERENCE = new RegExp(`${MENTION.source}|${POST_ID.source}`, 'g');
const VERBATIM = /^<(\/?)(?:a|code|pre|kbd|samp)\b/;
const MOST_REFERENCES = 200;

/** Rewrites the text of sanitised HTML, outside links and code. */
function rewriteProse(html: string, rewrite: (text: string) => string): string {
  let depth = 0;
  const parts = html.split(/(<[^>]*>)/).map((part, index) => {
    if (index % 2 === 0) return depth === 0 ? rewrite(part) : part;
    const verbatim = VERBATIM.exec(part);
    if (verbatim) depth += verbatim[1] ? -1 : 1;
    return part;
  });
  return parts.join('');
}

/** A name may end in a full stop, and so may the sentence around it. The longest reading comes first. */
function readingsOf(typed: string): string[] {
  const name = typed.toLowerCase();
  return /[._-]$/.test(name) ? [name, ...readingsOf(name.slice(0, -1))] : [name];
}

/** The questions and answers that these ids name. */
async function postsNamed(db: Reader, wireIds: string[]): Promise<Map<string, Post>> {
  const refs = [...new Set(wireIds)].slice(0, MOST_REFERENCES).map((wireId) => [wireId, parseId(wireId)] as const);
  const posts = await loadPosts(
    db,
    refs.map(([, ref]) => ref?.id ?? null),
    'answer',
  );
  return new Map(
    refs.flatMap(([wireId, ref]) => {
      const post = ref && posts.get(ref.id);
      return post && post.type === ref.type ? [[wireId, post] as const] : [];
    }),
  );
}

async function existingNames(db: Reader, typed: string[]): Promise<Set<string>> {
  const names = [...new Set(typed)].slice(0, MOST_REFERENCES).flatMap(readingsOf);
  if (names.length === 0) return new Set();
  return new Set(
    await db.values<string>(sql`SELECT username FROM users WHERE username ${isIn(names)} AND status <> 'deleted'`),
  );
}

const captured = (text: string, pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, it = '']) => it);

/** Links each `@name` and `#id` that names someone or something. The links are made of those safe characters alone. */
export async function linkReferences({ db, settings }: Site, html: string): Promise<string> {
  const names = await existingNames(db, captured(html, MENTION));
  const posts = await postsNamed(db, captured(html, POST_ID));
  if (names.size + posts.size === 0) return html;

  const basePath = basePathOf(settings.current.general.site_url);
  const mention = (typed: string): string | undefined => {
    const name = readingsOf(typed).find((reading) => names.has(reading));
    return (
      name &&
      `<a class="mention" href="${basePath}${profilePath(name)}">@${typed.slice(0, name.length)}</a>${typed.slice(name.length)}`
    );
  };
  const postLink = (wireId: string): string | undefined => {
    const post = posts.get(wireId);
    const answer = post?.type === 'answer' ? `/${longId('answer', post.id)}` : '';
    return post && `<a href="${basePath}/questions/${longId('question', post.question.id)}${answer}">#${wireId}</a>`;
  };
  return rewriteProse(html, (text) =>
    text.replace(REFERENCE, (whole, name?: string, id: string = '') => (name ? mention(name) : postLink(id)) ?? whole),
  );
}

/** The usernames that `linkReferences` linked in a post. */
export function mentionsIn(html: string): string[] {
  return [...new Set(captured(html, /<a class="mention" href="[^"]*\/([\w.-]+)">/g))];
}

/** The posts that a text points at: by `#id`, or by an address on this site. */
export async function linkedPosts(site: Site, db: Reader, markdown: string): Promise<Post[]> {
  const { site_url: siteUrl } = site.settings.current.general;
  const roots = [basePathOf(siteUrl), siteUrl.replace(/^https?:\/\//, '').toLowerCase()];
  const addressed = markdown.split(/[\s()<>[\]"'*`]+/).flatMap((word) => {
    const [root = '', rest = ''] = word.split('/questions/', 2);
    return roots.includes(root.toLowerCase().replace(/^.*?https?:\/\//, '')) ? (/^\w+/.exec(rest) ?? []) : [];
  });
  return [...(await postsNamed(db, [...addressed, ...captured(markdown, POST_ID)])).values()];
}
