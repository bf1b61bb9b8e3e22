import { type Reader, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { type Upload, uploads } from './model';
import { sizeOf, storeContent } from './storage';

/** The file is durable before its row exists. If the row cannot be written, the file is merely never served. */
export async function saveFile(
  site: Site,
  upload: Omit<Upload, 'bytes' | 'createdAt' | 'storage'>,
  content: Buffer,
): Promise<void> {
  const storage = await storeContent(site, upload, content);
  await site.db.write((tx) =>
    tx.insert(uploads, { ...upload, storage, bytes: content.length, createdAt: site.clock() }),
  );
}

/** The paths of the uploads whose files are gone, or are not the size that they were. */
export async function missingFiles(site: Site): Promise<string[]> {
  const missing: string[] = [];
  for (const upload of await site.db.backgroundReader.select(uploads, sql`ORDER BY path`))
    if ((await sizeOf(site, upload)) !== upload.bytes) missing.push(upload.path);
  return missing;
}

/** Of the uploads in the data folder. */
export function storedPaths(db: Reader): Promise<string[]> {
  return db.values(sql`SELECT path FROM uploads WHERE storage IS NULL ORDER BY path`);
}
