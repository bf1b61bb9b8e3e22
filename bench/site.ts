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

async function addThreads(site: TestSite): Promise<string> {
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  const ask = (number: number): Promise<{ id: string }> =>
    site.admin.call('POST question', {
      title: `Feeding a ${UNCOMMON_WORD}, part ${number}`,
      content: 'What does it eat?',
      tags: [{ slug_name: 'support' }],
    });
  for (let number = 1; number < 20; number += 1) await ask(number);
  const { id } = await ask(20);
  for (let number = 0; number < 500; number += 1)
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
    const { list } = await site.visitor.call('GET answer/page', { question_id: id });
    for (const post of [{ id }, ...list])
      for (const text of ['Which version is this on? It works for me.', 'Thanks, that was `exactly` the cause.'])
        await site.admin.call('POST comment', { object_id: post.id, original_text: text });
  }
  return discussed;
}

/** Waits for the search index, and then does at once what a site's hourly job does slowly. */
async function storeRelated(site: TestSite, db: Database): Promise<void> {
  const waiting = sql`SELECT id FROM jobs WHERE queue LIKE 'plugin:%' OR queue LIKE 'events:%' LIMIT 1`;
  while ((await db.values(waiting)).length > 0) await delay(500);
  // An earlier release stores none.
  if (!(await db.driver.tableNames()).includes('related_questions')) return;
  const lacking = sql`SELECT id FROM questions WHERE id NOT IN (SELECT question_id FROM related_questions)`;
  for (const id of await db.values(lacking))
    await site.visitor.call('GET question/similar/tag', { question_id: longId('question', id) });
}

/** Up to 2,000 questions are seeded, and a larger site is copies of those. */
export async function prepareSite(count: number): Promise<BenchSite> {
  const site = await startSite({ install: { privilege_level: 1 }, env: MALLOC });
  const { url } = site.database;
  await site.stop();
  await mustRun(site, 'seed', '--questions', String(Math.min(count, SEEDED)));
  const db = await openDatabase(
    url ? { dialect: 'postgres', url } : { dialect: 'sqlite', file: path.join(site.dataDir, 'askloom.db') },
  );
  if (count > SEEDED) {
    await site.start();
    await storeRelated(site, db);
    await site.stop();
    await grow(db, Math.round(count / SEEDED));
  }
  await site.start();
  const long = await addThreads(site);
  const member = await site.addMember();
  const discussed = await addComments(site, db);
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
  await site.start();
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
