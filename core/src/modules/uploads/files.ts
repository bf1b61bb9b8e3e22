import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { column, defineTable, type Reader, type RowOf, sql } from '../../kernel/database';
import type { Site } from '../site';

export const uploads = defineTable('uploads', {
  /** Under `/uploads/` in an address, and under `uploads` in the data folder. */
  path: column.text,
  userId: column.integer,
  /** What its owner called it. */
  filename: column.text,
  bytes: column.integer,
  createdAt: column.time,
});

export type Upload = RowOf<typeof uploads>;

export const uploadsDir = (site: Site): string => path.join(site.config.dataDir, 'uploads');

/** The file is durable before its row exists, and is removed again if either cannot be written. */
export async function saveFile(
  site: Site,
  upload: Omit<Upload, 'bytes' | 'createdAt'>,
  content: Buffer,
): Promise<void> {
  const file = path.join(uploadsDir(site), upload.path);
  await mkdir(path.dirname(file), { recursive: true });
  try {
    await writeFile(file, content, { flush: true });
    await site.db.write((tx) => tx.insert(uploads, { ...upload, bytes: content.length, createdAt: site.clock() }));
  } catch (error) {
    await rm(file, { force: true });
    throw error;
  }
}

/** The paths of the uploads whose files are gone, or are not the size that they were. */
export async function missingFiles(site: Site): Promise<string[]> {
  const missing: string[] = [];
  for (const upload of await site.db.aside.select(uploads, sql`ORDER BY path`)) {
    const file = await stat(path.join(uploadsDir(site), upload.path)).catch(() => undefined);
    if (file?.size !== upload.bytes) missing.push(upload.path);
  }
  return missing;
}

export function storedPaths(db: Reader): Promise<string[]> {
  return db.values(sql`SELECT path FROM uploads ORDER BY path`);
}
