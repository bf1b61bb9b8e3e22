import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { longId } from '@askloom/sdk/contract';
import type { TestSite } from '@askloom/sdk/testing';
import { startSite, type TestMember } from '@askloom/sdk/testing';
import { type Database, openDatabase, sql } from '../core/src/kernel/database';
import { grow } from './grow';
import { familyOf, parentOf } from './processes';
const SEEDED = 2000;
export const UNCOMMON_WORD = 'quokka';
export const COMMON_WORD = 'the';

export interface BenchSite {
  site: TestSite;
  member: TestMember;
  questions: { id: string; slug: string }[];
  /** The id of a question with 500 answers. */
  long: string;
  /** Questions with three answers, and two comments on each post. */
  discussed: { id: string; slug: string }[];
  /** The site's processes, and PostgreSQL's. */
  pids: () => number[];
  readyMs: number;
}

export async function mustRun(site: TestSite, ...args: string[]): Promise<void> {
  const { code, stderr } = await site.run(...args);
  if (code !== 0) throw new Error(stderr);
}

async function addThreads(site: TestSite, answers: number): Promise<string> {
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  const ask = (number: number): Promise<{ id: string }> =>
    site.admin.call('POST question', {
      title: `Feeding a ${UNCOMMON_WORD}, part ${number}`,
      content: 'What does it eat?',
      tags: [{ slug_name: 'support' }],
    });
  for (let number = 1; number < 20; number += 1) await ask(number);
  const { id } = await ask(20);
  for (let number = 0; number < answers; number += 1)
    await site.admin.call('POST answer', { question_id: id, content: `Leaves, says answer ${number}.` });
  return id;
}

/** A test site has no other variables than those it is given. */
const MALLOC = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('MALLOC_')));

const DISCUSSED = 50;

async function addComments(site: TestSite, db: Database): Promise<BenchSite['discussed']> {
  const rows = await db.query<{ id: number; slug: string }>(
    sql`SELECT id, slug FROM questions WHERE answer_count = 3 AND status = 'normal' ORDER BY id LIMIT ${DISCUSSED}`,
  );
  const discussed = rows.map(({ id, slug }) => ({ id: longId('question', id), slug }));
  for (const { id } of discussed) {
    const { list } = await site.admin.call('GET answer/page', { question_id: id });
    for (const post of [{ id }, ...list])
      for (const text of ['Which version is this on? It works for me.', 'Thanks, that was `exactly` the cause.'])
        await site.admin.call('POST comment', { object_id: post.id, original_text: text });
  }
  return discussed;
}

/** Waits until plugins have had their events and done their jobs. A schedule always has a run waiting. */
export async function untilIndexed(db: Database): Promise<void> {
  const waiting = sql`SELECT id FROM jobs WHERE queue LIKE 'events:%' OR queue LIKE 'plugin:%' AND queue NOT LIKE '%:%:%'`;
  while ((await db.values(sql`${waiting} LIMIT 1`)).length > 0) await delay(500);
}

/** Waits for the search index, and then does at once what a site's hourly job does slowly. */
async function storeRelated(site: TestSite, db: Database): Promise<void> {
  await untilIndexed(db);
  // An earlier release stores none.
  if (!(await db.driver.tableNames()).includes('related_questions')) return;
  const lacking = sql`SELECT id FROM questions WHERE id NOT IN (SELECT question_id FROM related_questions)`;
  for (const id of await db.values(lacking))
    await site.admin.call('GET question/similar/tag', { question_id: longId('question', id) });
}

/** An empty site, run by this `cli.js`. */
export function startBuild(build: string): Promise<TestSite> {
  process.env.ASKLOOM_BIN = build;
  return startSite({ install: { privilege_level: 1 }, env: MALLOC });
}

export function databaseOf({ database: { url }, dataDir }: TestSite): Promise<Database> {
  return openDatabase(
    url ? { dialect: 'postgres', url } : { dialect: 'sqlite', file: path.join(dataDir, 'askloom.db') },
  );
}

interface Filling {
  /** Restricted ones, over which the questions are dealt out. */
  spaces?: number;
  /** Leaves out the 500 answers and the comments, which take long to post. */
  isLean?: boolean;
}

/** Up to 2,000 questions are seeded, and a larger site is copies of those. */
export async function fillSite(
  site: TestSite,
  build: string,
  count: number,
  { spaces = 0, isLean = false }: Filling = {},
): Promise<BenchSite> {
  // Another build's site may be filling meanwhile.
  const ofBuild = (): TestSite => ((process.env.ASKLOOM_BIN = build), site);
  const { url } = site.database;
  await site.stop();
  await mustRun(
    ofBuild(),
    'seed',
    '--questions',
    String(Math.min(count, SEEDED)),
    ...(spaces > 0 ? ['--spaces', String(spaces)] : []),
  );
  const db = await databaseOf(site);
  await ofBuild().start();
  if (count > SEEDED) {
    await storeRelated(site, db);
    await site.stop();
    await grow(db, Math.round(count / SEEDED));
    await ofBuild().start();
  }
  const long = await addThreads(site, isLean ? 0 : 500);
  const member = await site.addMember();
  const discussed = isLean ? [] : await addComments(site, db);
  await storeRelated(site, db);
  await db.driver.analyze();
  const rows = await db.query<{ id: number; slug: string }>(
    sql`SELECT id, slug FROM questions ORDER BY random() LIMIT 100000`,
  );
  const [backend] = url ? await db.values(sql`SELECT pg_backend_pid()`) : [];
  const postmaster = backend && parentOf(backend);
  await db.close();

  await site.stop();
  const startedAt = performance.now();
  await ofBuild().start();
  return {
    site,
    member,
    long,
    discussed,
    questions: rows.map(({ id, slug }) => ({ id: longId('question', id), slug })),
    pids: () => [...familyOf(site.pid ?? 0), ...(postmaster ? familyOf(postmaster) : [])],
    readyMs: performance.now() - startedAt,
  };
}

export async function prepareSite(count: number, build = process.env.ASKLOOM_BIN ?? ''): Promise<BenchSite> {
  return fillSite(await startBuild(build), build, count);
}
