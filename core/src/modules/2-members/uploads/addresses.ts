import { extname } from 'node:path';
import { isIn, type Reader, sql } from '../../../kernel/database';
import { rewriteMarkdownProse } from '../../1-base/texts';
import { ATTACHMENTS } from './upload-file';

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

/** Apache Answer's address of an attachment, which imported posts hold, has its name and then what to save it as. */
export function importedAttachmentPath(name: string, filename: string): string {
  return `${ATTACHMENTS}/${name}${extname(filename).toLowerCase()}`;
}

const POST_UPLOAD =
  /\/uploads\/(?:((?:post|attachment)\/[\w-]+(?:\.\w+){1,2})|files\/post\/([\w-]+)\/([^\s/)"'<>?#]+))/g;

/** The paths of the images and attachments that a text names, under whatever address. Not all need exist. */
export function uploadsIn(text: string): string[] {
  const paths = Array.from(
    text.matchAll(POST_UPLOAD),
    ([, stored, name = '', filename = '']) => stored ?? importedAttachmentPath(name, filename),
  );
  return [...new Set(paths)];
}
