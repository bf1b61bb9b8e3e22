import { inSnapshot, raw, sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { missingFiles } from '../../modules/2-members/uploads';
import { announceChange } from '../../modules/3-content/posts';
import { indexedPosts } from '../../modules/5-reading/plugin-content';
import { checkSpaces } from './check-spaces';
import { type Counter, COUNTERS } from './counters';
import type { Finding } from './finding';

const BATCH_SIZE = 1000;

/** One statement sees one moment, so this is right on a site that is running. */
async function checkCounter(
  { db }: Site,
  { table, key = 'id', column, recount }: Counter,
  repair: boolean,
): Promise<Finding> {
  const isWrong = sql`${raw(column)} IS DISTINCT FROM (${recount})`;
  // Neither has a timeout, since a recount takes as long as the site is large.
  const where = await inSnapshot(db, ({ reader }) =>
    reader.values(sql`SELECT ${raw(key)} FROM ${raw(table)} WHERE ${isWrong} ORDER BY 1`),
  );
  if (repair && where.length > 0) {
    await db.write(async (tx) => {
      await tx.liftTimeouts();
      await tx.query(sql`UPDATE ${raw(table)} SET ${raw(column)} = (${recount}) WHERE ${isWrong}`);
    });
  }
  return { what: `${table}.${column} differs from a recount`, where, repaired: repair };
}

async function unindexedPosts(site: Site): Promise<number[]> {
  await site.jobs.finish();
  const missing: number[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const posts: Awaited<ReturnType<typeof indexedPosts>> = await indexedPosts(site, after, BATCH_SIZE);
    missing.push(...(await site.plugins.hooks.unindexed.promise([], posts)));
    after = posts.at(-1)?.id;
  }
  return missing;
}

async function checkIndex(site: Site, repair: boolean): Promise<Finding> {
  const suspects = await unindexedPosts(site);
  if (repair) await site.db.write((tx) => Promise.resolve(announceChange(site, tx, suspects)));
  // A post that was written a moment ago is merely on its way there.
  const still = new Set(suspects.length > 0 ? await unindexedPosts(site) : []);
  const lasting = suspects.filter((id) => still.has(id));
  const repaired = repair && lasting.length === 0;
  return { what: 'the search index lacks posts', where: repaired ? suspects : lasting, repaired };
}

/** Compares all that the site keeps in step with what it follows from. A lost file cannot be repaired. */
export async function checkSite(site: Site, { repair }: { repair: boolean }): Promise<Finding[]> {
  const findings = await checkSpaces(site, repair);
  for (const counter of COUNTERS) findings.push(await checkCounter(site, counter, repair));
  findings.push(await checkIndex(site, repair));
  findings.push({ what: 'uploads are missing or damaged', where: await missingFiles(site), repaired: false });
  return findings.filter(({ where }) => where.length > 0);
}
