import { isIn, type Reader, sql } from '../../../kernel/database';
import { rewriteMarkdownProse } from '../../1-base/texts';

/** Not where it is part of another address, such as a web archive's. */
const ADDRESS =
  /(?<![\w/]|[?&]\w{0,20}=)https?:\/\/[\w.:[\]-]{1,260}(?:\/[\w.~%-]{1,100}){0,10}?\/uploads\/([a-z]+\/[\w-]+(?:\.\w+){1,2})/g;

/**
 * Returns how to point the site's uploads, in any part of a text, at the site's address.
 * An upload is known by its random name, whatever
 * address it was written under, so another site's uploads stay as they are.
 */
export async function uploadRewriterFor(db: Reader, siteUrl: string, text: string): Promise<(part: string) => string> {
  const addressOf = (path: string): string => `${siteUrl}/uploads/${path}`;
  const elsewhere = Array.from(text.matchAll(ADDRESS)).flatMap(([address, path = '']) =>
    address === addressOf(path) ? [] : path,
  );
  if (elsewhere.length === 0) return (part) => part;
  const own = new Set(await db.values<string>(sql`SELECT path FROM uploads WHERE path ${isIn(elsewhere)}`));
  return (part) => part.replace(ADDRESS, (address, path: string) => (own.has(path) ? addressOf(path) : address));
}

export async function withPresentUploads(db: Reader, siteUrl: string, markdown: string): Promise<string> {
  if (!markdown.includes('/uploads/')) return markdown;
  return rewriteMarkdownProse(markdown, await uploadRewriterFor(db, siteUrl, markdown));
}
