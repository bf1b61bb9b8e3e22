import { longId } from '@askloom/sdk/contract';
import { sql } from '../../../kernel/database';
import { addressOf, type Site } from '../../../modules/1-base/site';
import { rewriteMarkdownProse } from '../../../modules/1-base/texts';
import type { Staging } from '../staging';
import type { LoadKeys } from './numbering';
import { dumpLinks, type DumpPost, dumpPosts, POST_TYPE } from './tables';
import { toMarkdown } from '../to-markdown';

/** An address of a post: on any host, or relative where Markdown or HTML has a link's target. */
const POST_ADDRESS =
  /(?:(?:https?:)?\/\/([\w.:-]+)|(?<=\]\(|\]: ?|href="))\/(?:questions|q|a)\/(\d{1,10})\b(?:\/([\w%-]+))?(?:\/(\d+))?\/?(?:\?[\w=&%.-]*\w)?(?:#([\w-]+))?/g;
const RELATIVE_ADDRESS = /(?<=\]\(|\]: ?|href=")\/(?=\w)/g;
/** An address by itself: neither a link's target nor a part of its text. */
const BARE_ADDRESS = /(?=https?:)(?<![^\s(*]|\]\(|\]: *|\[[^\]\n]{0,200})https?:(\/\/[^\s<>()[\]*]*[\w/])/g;
const ANCHOR = /<a href="https?:(\/\/[^"]+)"[^>]*>([^<]+)<\/a>/g;
const SAMPLE_SIZE = 5000;

const wordsOf = (title: string): string => title.toLowerCase().replace(/[^a-z\d]/g, '');

/**
 * A dump does not say which site it is from, and links to other sites look just like its own. A host is
 * its own if most links there fit: they spell the title of the post with their id, or PostLinks.xml has them.
 */
export async function ownHostsOf({ db }: Staging): Promise<string[]> {
  const fits = new Map<string, number>();
  const ids = await db.values(
    sql`SELECT id FROM posts WHERE body LIKE '%/questions/%' OR body LIKE '%/q/%' LIMIT ${SAMPLE_SIZE}`,
  );
  for (const id of ids) {
    const { body = '' } = (await db.find(dumpPosts, { id })) ?? {};
    for (const [, host, targetId, slug = ''] of body.matchAll(POST_ADDRESS)) {
      const target = host && (await db.find(dumpPosts, { id: Number(targetId) }));
      if (!target) continue;
      const hasSlug = /[a-z]/.test(slug);
      const isSpelt = hasSlug && wordsOf(target.title).startsWith(wordsOf(slug).slice(0, 20));
      const isListed = await db.find(dumpLinks, { postId: id, relatedPostId: target.parentId || target.id });
      fits.set(host, (fits.get(host) ?? 0) + (isSpelt || isListed ? 1 : -Number(hasSlug)));
    }
  }
  return [...fits].filter(([, balance]) => balance > 0).map(([host]) => host);
}

/** Stack Exchange shows the bare address of a question as its title, and only the post's HTML has that. */
function withTitles(prose: string, markdown: string, html: string): string {
  return prose.replace(BARE_ADDRESS, (whole, address: string) => {
    const title = Array.from(html.matchAll(ANCHOR)).find(
      ([, target = '', text = '']) =>
        target.replaceAll('&amp;', '&') === address && !text.includes('//') && !markdown.includes(`[${text}]`),
    )?.[2];
    return title && address.search(POST_ADDRESS) === 0 ? `[${toMarkdown(title)}](${whole})` : whole;
  });
}

/** Points the links in a dump's texts at the imported posts. */
export class Links {
  constructor(
    private readonly site: Site,
    private readonly staging: Staging,
    private readonly loadKeys: LoadKeys,
    /** The first is where other relative links lead. */
    private readonly hosts: string[],
  ) {}

  /** Undefined for a post that is not imported. */
  async addressOf(id: number): Promise<string | undefined> {
    const [post] = await this.staging.db.query<Pick<DumpPost, 'parentId'>>(
      sql`SELECT parent_id FROM posts WHERE id = ${id} AND post_type_id <= ${POST_TYPE.answer}`,
    );
    if (!post) return undefined;
    const keyOf = await this.loadKeys('posts', [id, post.parentId]);
    const answer = post.parentId ? `/${longId('answer', keyOf(id))}` : '';
    return addressOf(this.site, `/questions/${longId('question', keyOf(post.parentId || id))}${answer}`);
  }

  /** `html` is the post as Stack Exchange showed it. */
  rewrite(markdown: string, html = ''): Promise<string> {
    return rewriteMarkdownProse(markdown.replaceAll('\r\n', '\n'), (prose) =>
      this.relink(withTitles(prose, markdown, html)),
    );
  }

  private async relink(markdown: string): Promise<string> {
    const addresses = new Map<string, string | undefined>();
    for (const [whole, host, id, , answerId, anchor = ''] of markdown.matchAll(POST_ADDRESS)) {
      if (host && !this.hosts.includes(host)) continue;
      const answer = Number(answerId ?? /^(?:answer-)?(\d{1,10})$/.exec(anchor)?.[1] ?? 0);
      addresses.set(whole, (answer > 0 && (await this.addressOf(answer))) || (await this.addressOf(Number(id))));
    }
    const [home] = this.hosts;
    const linked = markdown.replace(POST_ADDRESS, (whole) => addresses.get(whole) ?? whole);
    return home ? linked.replace(RELATIVE_ADDRESS, `https://${home}/`) : linked;
  }
}
