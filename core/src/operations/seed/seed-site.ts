import { DAY, HOUR } from '../../kernel/clock';
import { isIn, reserveKeys, sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { texts } from '../../modules/1-base/texts';
import { users } from '../../modules/2-members/accounts';
import { refreshHotScores } from '../../modules/3-content/questions';
import { ImportBatch, renderBatch, storeBatch } from '../import';
import { generateHandle, generateThread } from './generate';
import { packThreads } from './pack-threads';
import { dealOut, ensureTeams } from './seed-spaces';

const BATCH_SIZE = 200;
const QUESTIONS_PER_MEMBER = 10;
const FEWEST_MEMBERS = 12;
const LONGEST_HISTORY_MS = 730 * DAY;
const QUESTION_GAP_MS = 5 * HOUR;
/** Reserved, so mail to a generated member goes nowhere. They have no password either. */
const DOMAIN = 'seed.invalid';

async function saveBatch(site: Site, batch: ImportBatch): Promise<void> {
  const bodies = await renderBatch(site, batch);
  await site.db.write((tx) => storeBatch(site, tx, batch, bodies));
}

/** Returns their keys, by their numbers. */
async function ensureMembers(site: Site, count: number, createdAt: number): Promise<number[]> {
  const ids: number[] = [];
  while (ids.length < count) {
    const names = Array.from({ length: Math.min(BATCH_SIZE, count - ids.length) }, (_, index) =>
      generateHandle(ids.length + index),
    );
    const known = await site.db.select(users, sql`WHERE email_key ${isIn(names.map((name) => `${name}@${DOMAIN}`))}`);
    let key = await site.db.write((tx) => reserveKeys(tx, users, names.length - known.length));
    const batch = new ImportBatch();
    for (const name of names) {
      const email = `${name}@${DOMAIN}`;
      const id = known.find(({ emailKey }) => emailKey === email)?.id;
      const account = {
        username: name,
        displayName: name,
        email,
        role: 'user',
        status: 'normal',
        verified: true,
      } as const;
      if (!id) batch.addMember({ ...account, id: (key += 1), createdAt, bio: '', openingBalance: 1 });
      ids.push(id ?? key);
    }
    await saveBatch(site, batch);
  }
  return ids;
}

/** Adds generated threads that end a few hours ago. On a site that has some, the series goes on where it stopped. */
export async function seedSite(
  site: Site,
  { questions: count, spaces }: { questions: number; spaces: number },
  onProgress: (done: number) => void,
): Promise<{ members: number }> {
  const gap = Math.floor(Math.min(QUESTION_GAP_MS, LONGEST_HISTORY_MS / count));
  const start = site.clock() - 3 * HOUR - gap * (count - 1);
  const [first = 0] = await site.db.values(
    sql`SELECT count(*) FROM questions JOIN users ON users.id = author_id WHERE email_key LIKE ${`%@${DOMAIN}`}`,
  );
  const members = Math.max(FEWEST_MEMBERS, Math.ceil((first + count) / QUESTIONS_PER_MEMBER));
  const memberIds = await ensureMembers(site, members, start - DAY);
  const teams = await ensureTeams(site, spaces);

  for (let done = 0; done < count; done += BATCH_SIZE) {
    const threads = Array.from({ length: Math.min(BATCH_SIZE, count - done) }, (_, index) => ({
      ...generateThread(first + done + index, members),
      at: start + (done + index) * gap,
    }));
    const postCount = threads.reduce((sum, { answers }) => sum + 1 + answers.length, 0);
    const batch = packThreads(threads, memberIds, await site.db.write((tx) => reserveKeys(tx, texts, postCount)));
    await saveBatch(site, dealOut(batch, teams, first + done));
    onProgress(done + threads.length);
  }
  await refreshHotScores(site);
  await site.db.driver.analyze();
  return { members };
}
