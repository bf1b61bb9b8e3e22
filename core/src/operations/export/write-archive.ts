import { createWriteStream } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { ARCHIVE_VERSION, type ArchiveRecordType, OLD_SITE_LIMITS } from '@askloom/sdk/contract';
import { inSnapshot, type Reader, sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { contentOf, uploads } from '../../modules/2-members/uploads';
import { loadOldSites, type OldAddress, oldAddresses } from '../../modules/7-web/old-addresses';
import { groupRecords, memberRecords, spaceName, spaceRecords } from './people';
import { answerRecords, commentRecords, questionRecords } from './posts';
import { momentOf, type Records } from './rows';
import { tagRecords } from './tags';

const BATCH_SIZE = 1000;

/** Those that a text shows, and avatars. Each that could be read is added to `written`. */
async function* fileRecords(site: Site, db: Reader, written: Set<string>): Records {
  const found = await db.select(
    uploads,
    sql`WHERE path LIKE 'avatar/%' OR path IN (SELECT path FROM upload_uses) ORDER BY path`,
  );
  for (const upload of found) {
    const content = await contentOf(site, upload)
      .then((stored) => (typeof stored === 'string' ? readFile(stored) : stored))
      .catch(() => undefined);
    const { path: id, filename: name, userId: author, createdAt } = upload;
    if (content) written.add(id);
    yield content
      ? { type: 'file', id, name, author, created_at: momentOf(createdAt), base64: content.toString('base64') }
      : { type: 'skipped', what: 'files that could not be read when the archive was made', count: 1 };
  }
}

/** What earlier imports brought, as far as it still leads anywhere. */
async function* oldAddressRecords(db: Reader, written: Set<string>): Records {
  const rules = [...(await loadOldSites(db)).values()].flatMap((old) => old.rules);
  for (const rule of new Map(rules.slice(0, OLD_SITE_LIMITS.rules).map((one) => [JSON.stringify(one), one])).values())
    yield { type: 'address_rule', ...rule };
  const spaceIds = await db.values(sql`SELECT id FROM spaces`);
  const slugs = new Map(
    (await db.query<{ id: number; slug: string }>(sql`SELECT id, slug FROM tags WHERE NOT deleted`)).map(
      ({ id, slug }) => [id, slug],
    ),
  );
  for (let after: [string, number] | undefined = ['', 0]; after;) {
    const rows: OldAddress[] = await db.select(
      oldAddresses,
      sql`WHERE (path, site_id) > (${after[0]}, ${after[1]}) ORDER BY path, site_id LIMIT ${BATCH_SIZE}`,
    );
    for (const { path, postId, userId, spaceId, tagId, upload } of rows) {
      const target = {
        post: postId ?? undefined,
        member: userId ?? undefined,
        space: spaceId && spaceIds.includes(spaceId) ? spaceName(spaceId) : undefined,
        tag: slugs.get(tagId ?? 0),
        file: upload && written.has(upload) ? upload : undefined,
      };
      if (Object.values(target).some(Boolean))
        yield { type: 'address', path: path.replaceAll('%', '%25').slice(0, 1000), ...target };
    }
    const last: OldAddress | undefined = rows.at(-1);
    after = last && [last.path, last.siteId];
  }
}

async function* recordsOf(site: Site, db: Reader): Records {
  const { general, login } = site.settings.current;
  const urls = new Set([general.site_url, ...[...(await loadOldSites(db)).values()].flatMap((old) => old.urls)]);
  yield {
    type: 'archive',
    version: ARCHIVE_VERSION,
    source: `Askloom at ${general.site_url}`,
    urls: [...urls].slice(0, OLD_SITE_LIMITS.urls),
    private: login.login_required,
    has_end: true,
  };
  const written = new Set<string>();
  yield* fileRecords(site, db, written);
  yield* memberRecords(site, db, (path) => written.has(path));
  yield* groupRecords(db);
  yield* spaceRecords(db);
  yield* tagRecords(site, db);
  yield* questionRecords(site, db, new Set(await db.values(sql`SELECT id FROM user_groups`)));
  yield* answerRecords(site, db);
  yield* commentRecords(site, db);
  yield* oldAddressRecords(db, written);
  yield { type: 'end' };
}

/** Writes the site as it is at one moment, gzipped if the name says so. Returns how many records it has of each type. */
export async function writeArchive(site: Site, file: string): Promise<Map<ArchiveRecordType, number>> {
  const counts = new Map<ArchiveRecordType, number>();
  async function* linesOf(db: Reader): AsyncGenerator<string> {
    for await (const record of recordsOf(site, db)) {
      counts.set(record.type, (counts.get(record.type) ?? 0) + 1);
      yield `${JSON.stringify(record)}\n`;
    }
  }
  const unfinished = `${file}.partial`;
  try {
    await inSnapshot(site.db, ({ reader }) =>
      // It holds the hashes of passwords.
      pipeline(
        linesOf(reader),
        file.endsWith('.gz') ? createGzip() : new PassThrough(),
        createWriteStream(unfinished, { mode: 0o600, flush: true }),
      ),
    );
    await rename(unfinished, file);
  } finally {
    await rm(unfinished, { force: true });
  }
  return counts;
}
