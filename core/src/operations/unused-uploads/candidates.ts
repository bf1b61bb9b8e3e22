import { opendir, stat } from 'node:fs/promises';
import path from 'node:path';
import { DAY } from '../../kernel/clock';
import { isIn, type Reader, replacedDatabases, sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { UPLOAD_FOLDERS, uploadsDir } from '../../modules/2-members/uploads';

/** Long, since a draft that shows an upload lives in a browser, where the site cannot see it. */
const GRACE_MS = 180 * DAY;
const BATCH_SIZE = 500;

/** Of these paths, those that the table of uploads lacks. */
export async function withoutRow(db: Reader, paths: string[]): Promise<string[]> {
  const listed = new Set(await db.values<string>(sql`SELECT path FROM uploads WHERE path ${isIn(paths)}`));
  return paths.filter((one) => !listed.has(one));
}

/** A storage plugin has no way to delete, so its uploads are left alone. */
async function* oldUploads(db: Reader, before: number): AsyncGenerator<string[]> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: { path: string; storage: string | null; createdAt: number }[] = await db.query(
      sql`SELECT path, storage, created_at FROM uploads WHERE path > ${after} ORDER BY path LIMIT ${BATCH_SIZE}`,
    );
    yield rows.filter(({ storage, createdAt }) => storage === null && createdAt < before).map((row) => row.path);
    after = rows.at(-1)?.path;
  }
}

async function* storedFiles(site: Site): AsyncGenerator<string[]> {
  const batch: string[] = [];
  for (const folder of UPLOAD_FOLDERS) {
    for await (const entry of await opendir(path.join(uploadsDir(site), folder)).catch(() => [])) {
      if (entry.isFile()) batch.push(`${folder}/${entry.name}`);
      if (batch.length === BATCH_SIZE) yield batch.splice(0);
    }
  }
  yield batch;
}

/** A crash between a file and its row leaves one. A copy may keep an old `mtime`, so `ctime` counts too. */
async function* oldFilesWithoutRow(site: Site, before: number): AsyncGenerator<string[]> {
  // The database that a restore replaced may still be put back, and it has rows for them.
  const { file: database } = site.db.driver.separate;
  if (database && (await replacedDatabases({ dialect: 'sqlite', file: database })).length > 0) return;

  for await (const paths of storedFiles(site)) {
    const old: string[] = [];
    for (const one of await withoutRow(site.db.backgroundReader, paths)) {
      const file = await stat(path.join(uploadsDir(site), one)).catch(() => undefined);
      if (file && Math.max(file.mtimeMs, file.ctimeMs) < before) old.push(one);
    }
    yield old;
  }
}

/** The paths that are old enough to be removed if they are unused, in groups of about `size`. */
export async function* candidates(site: Site, size: number, signal: AbortSignal): AsyncGenerator<string[]> {
  const before = site.clock() - GRACE_MS;
  const group: string[] = [];
  for (const source of [oldUploads(site.db.backgroundReader, before), oldFilesWithoutRow(site, before)]) {
    for await (const paths of source) {
      signal.throwIfAborted();
      if (group.push(...paths) >= size) yield group.splice(0);
    }
  }
  yield group;
}
