import { isIn, type Reader, sql } from '../../../kernel/database';

/** Not where it is part of another address, such as a web archive's. */
const ADDRESS =
  /(?<![\w/]|[?&]\w{0,20}=)https?:\/\/[\w.:[\]-]{1,260}(?:\/[\w.~%-]{1,100}){0,10}?\/uploads\/([a-z]+\/[\w-]+(?:\.\w+){1,2})/g;

/**
 * Points each of the site's uploads in a text at the site's address. An upload is known by its random name, whatever
 * address it was written under, so another site's uploads stay as they are.
 */
export async function withPresentUploads(db: Reader, siteUrl: string, text: string): Promise<string> {
  const addressOf = (path: string): string => `${siteUrl}/uploads/${path}`;
  const elsewhere = Array.from(text.matchAll(ADDRESS)).flatMap(([address, path = '']) =>
    address === addressOf(path) ? [] : path,
  );
  if (elsewhere.length === 0) return text;
  const own = new Set(await db.values<string>(sql`SELECT path FROM uploads WHERE path ${isIn(elsewhere)}`));
  return text.replace(ADDRESS, (address, path: string) => (own.has(path) ? addressOf(path) : address));
}
