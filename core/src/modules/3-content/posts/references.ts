// What a post's text says about other posts.
import { DUPLICATE_REASON, longId, parseId } from '@askloom/sdk/contract';
import type { Reader } from '../../../kernel/database';
import { basePathOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type Access, isInReadableSpace, reachesAll, visitorAccess } from '../access';
import { loadPosts } from './load';
import type { Post } from './model';
import { captured, rewriteProse } from './prose';

const POST_ID = /(?<![\w&/#])#([0-9A-Za-z]{4,17})\b/g;
/** A link into a restricted space. A writer could type one too, but not its class, which the sanitiser drops. */
const LINKED_ID = /<a class="post-id" href="[^"]*">#(\w+)<\/a>/g;
const MOST_REFERENCES = 200;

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

/** Whose knowledge decides which ids name a post. */
export interface Linker {
  /** The writer's, or else a visitor's. */
  access?: Access;
  /** The text's HTML so far. What that has linked stays so. */
  earlierHtml?: string;
}

/** Links each `#id` in sanitised HTML that names a post. A link would give away one that the writer may not read. */
export async function linkPostIds(site: Site, html: string, linker: Linker): Promise<string> {
  const { db, settings } = site;
  const posts = await postsNamed(db, captured(html, POST_ID));
  if (posts.size === 0) return html;
  const access = linker.access ?? (await visitorAccess(site));
  const linked = new Set(captured(linker.earlierHtml ?? '', LINKED_ID));

  const basePath = basePathOf(settings.current.general.site_url);
  const link = (whole: string, wireId: string): string => {
    const post = posts.get(wireId);
    if (!post || !(isInReadableSpace(access, post) || linked.has(wireId))) return whole;
    const answer = post.type === 'answer' ? `/${longId('answer', post.id)}` : '';
    const mark = access.spaces.all.get(post.question.spaceId)?.isRestricted === false ? '' : ' class="post-id"';
    return `<a${mark} href="${basePath}/questions/${longId('question', post.question.id)}${answer}">${whole}</a>`;
  };
  return rewriteProse(html, (text) => text.replace(POST_ID, link));
}

/** The posts that a text points at: by `#id`, or by an address on this site. */
export async function linkedPosts(site: Site, db: Reader, markdown: string): Promise<Post[]> {
  const { site_url: siteUrl } = site.settings.current.general;
  const roots = [basePathOf(siteUrl), siteUrl.replace(/^https?:\/\//, '').toLowerCase()];
  const addressed = markdown.split(/[\s()<>[\]"'*`，。、；：！？（）]+/).flatMap((word) => {
    const [root = '', rest = ''] = word.split('/questions/', 2);
    return roots.includes(root.toLowerCase().replace(/^.*?https?:\/\//, '')) ? (/^\w+/.exec(rest) ?? []) : [];
  });
  return [...(await postsNamed(db, [...addressed, ...captured(markdown, POST_ID)])).values()];
}

/** What was said in closing or flagging a post. For a duplicate that is an address, which holds a title. */
export async function readableNote(site: Site, access: Access, reason: number | null, note: string): Promise<string> {
  if (reason !== DUPLICATE_REASON || reachesAll(access)) return note;
  const originals = await linkedPosts(site, site.db, note);
  return originals.every((post) => isInReadableSpace(access, post)) ? note : '';
}
