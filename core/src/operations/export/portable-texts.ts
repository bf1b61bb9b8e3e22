// A text names posts, files and members by what they are here, and on another site they will be something else.
import { archiveLink, parseId } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../kernel/database';
import { basePathOf } from '../../kernel/http';
import type { Site } from '../../modules/1-base/site';
import { loadTexts, rewriteMarkdownProse, type StoredText } from '../../modules/1-base/texts';
import { uploadsIn } from '../../modules/2-members/uploads';
import { renamerFor } from '../../modules/3-content/posts';

const ADDRESS = /(?:https?:\/\/|(?<=\]\(|\]: |(?:href|src)=")\/)[^\s<>"'()[\]]*[^\s<>"'()[\].,;:!?*]/g;
const POST_ID = /(?<![\w&/#[])#([0-9A-Za-z]{4,17})\b/g;

export interface PortableTexts {
  stored(id: number | null): StoredText | undefined;
  /** A text's present Markdown, or else one of its earlier ones. */
  markdownOf(id: number | null, earlier?: string): Promise<string>;
}

/** The innermost post that an address under the site's own names. */
function postIn(path: string): number | undefined {
  const [, ids = '', commentId = ''] = /^\/questions\/([^?#]+)(?:\?commentId=(\w+))?/.exec(path) ?? [];
  return [...ids.split('/'), commentId].flatMap((id) => parseId(id) ?? []).at(-1)?.id;
}

export async function loadPortableTexts(site: Site, db: Reader, textIds: (number | null)[]): Promise<PortableTexts> {
  const { site_url: siteUrl } = site.settings.current.general;
  const ids = textIds.filter((id) => id !== null);
  const texts = await loadTexts(db, ids);
  const uses = new Set(
    await db.values<string>(sql`SELECT post_id || ' ' || path FROM upload_uses WHERE post_id ${isIn(ids)}`),
  );

  const portable = (id: number, address: string): string => {
    const [upload] = uploadsIn(address);
    // Whoever pasted the address of a file that they could not read has not published it.
    if (upload) return uses.has(`${id} ${upload}`) ? archiveLink('file', upload) : address;
    const root = [siteUrl, basePathOf(siteUrl)].find((one) => address.startsWith(`${one}/`));
    const post = root !== undefined && postIn(address.slice(root.length));
    return post ? archiveLink('post', post) : address;
  };
  return {
    stored: (id) => texts.get(id ?? 0),
    async markdownOf(id, earlier) {
      const text = texts.get(id ?? 0);
      if (!text) return '';
      const rename = await renamerFor(db, text.mentions);
      return rewriteMarkdownProse(earlier ?? text.markdown, (prose) =>
        rename(prose)
          .replace(ADDRESS, (address) => portable(text.id, address))
          .replace(POST_ID, (whole, wireId: string) => {
            const post = text.html.includes(`>${whole}</a>`) && parseId(wireId);
            return post ? archiveLink('post', post.id) : whole;
          }),
      );
    },
  };
}
