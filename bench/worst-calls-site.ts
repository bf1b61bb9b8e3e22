import path from 'node:path';
import { keyOf, LIMITS } from '@askloom/sdk/contract';
import type { TestSite } from '@askloom/sdk/testing';
import { type Database, lastKeyOf, openDatabase, raw, setLastKey, sql } from '../core/src/kernel/database';
import { mustRun, UNCOMMON_WORD, untilIndexed } from './site';

const SEEDED = 1000;
const REVISIONS = 100;
const VAST_POSTS = 50;
const COMMENTS = 5000;
const ANSWERS = 1000;
const QUESTIONS = 1000;
const MEMBERS = 10_000;

/** Ordinary Markdown of a given length. */
const prose = (length: number, serial = 0): string =>
  `Version ${serial}.\n\n`.padEnd(
    length,
    'Some **bold** words, `code` and [a link](/tags) in a paragraph of prose.\n\n',
  );

/** Renders to nearly a megabyte, which is the most that the Markdown plugin makes of addresses. */
const vast = (serial: number): string =>
  `[a]: /${'b'.repeat(900)}\n\n${'[a] '.repeat(1000)}\n\n${UNCOMMON_WORD} ${serial}`;

/** The ids of what is hardest to read. */
export interface HeavyContent {
  /** A question of the greatest length, with 100 revisions, 1,000 answers and 5,000 comments. */
  crowded: string;
  /** A question with 50 answers that have vast HTML. */
  vastThread: string;
  /** One of those, with 100 such revisions. */
  vastAnswer: string;
  comment: string;
  /** One of 50 with a vast description. */
  tag: string;
}

async function addPosts({ admin }: TestSite): Promise<HeavyContent & { question: string; answer: string }> {
  const title = 'What does it eat?'.padEnd(LIMITS.title.max, ' Leaves');
  const tags = [{ slug_name: 'support' }];
  const { max } = LIMITS.questionBody;
  const { id: crowded } = await admin.call('POST question', { title, tags, content: prose(max) });
  for (let serial = 1; serial < REVISIONS; serial += 1)
    await admin.call('PUT question', { id: crowded, title, tags, content: prose(max, serial) });
  const { id: question } = await admin.call('POST question', { title, tags, content: prose(2000) });
  const { info } = await admin.call('POST answer', { question_id: crowded, content: prose(2000) });
  const comment = await admin.call('POST comment', { object_id: crowded, original_text: prose(LIMITS.comment.max) });

  const { id: vastThread } = await admin.call('POST question', { title: 'Vast', tags, content: vast(0) });
  let vastAnswer = '';
  for (let serial = 0; serial < VAST_POSTS; serial += 1) {
    vastAnswer = (await admin.call('POST answer', { question_id: vastThread, content: vast(serial) })).info.id;
    await admin.call('POST tag', { slug_name: `vast${serial}`, display_name: 'Vast', original_text: vast(serial) });
  }
  const { tag_id: tag } = await admin.call('GET tag', { name: 'vast0' });
  return { crowded, vastThread, vastAnswer, tag, question, answer: info.id, comment: comment.comment_id };
}

/** Copies one row many times. `changes` gives SQL for some columns, in which `i` counts from 1. Null leaves one out. */
async function copyRow(
  db: Database,
  table: string,
  where: string,
  times: number,
  changes: Record<string, string | null>,
): Promise<void> {
  await db.write(async (tx) => {
    const [row = {}] = await tx.session.execute({ text: `SELECT * FROM ${table} WHERE ${where}`, values: [] });
    const columns = Object.keys(row).filter((name) => changes[name] !== null);
    await tx.query(
      raw(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${times})
        INSERT INTO ${table} (${columns.join()}) SELECT ${columns.map((name) => changes[name] ?? name).join()}
        FROM ${table}, n WHERE ${where}`),
    );
  });
}

/** Returns the key before the first copy's. */
async function copyPost(
  db: Database,
  type: 'question' | 'answer' | 'comment',
  wireId: string,
  times: number,
): Promise<number> {
  const last = await lastKeyOf(db, 'posts');
  for (const table of ['posts', `${type}s`])
    await copyRow(db, table, `id = ${keyOf(type, wireId)}`, times, { id: `${last} + i` });
  await db.write((tx) => setLastKey(tx, 'posts', last + times));
  return last;
}

/** Each copy links to the crowded question, and has earned its author reputation and a badge. */
async function copyQuestion(db: Database, wireId: string, crowded: string): Promise<void> {
  const last = await copyPost(db, 'question', wireId, QUESTIONS);
  const copies = sql`FROM questions WHERE id > ${last}`;
  const target = raw(String(keyOf('question', crowded)));
  const statements = [
    sql`INSERT INTO question_links (post_id, source_id, target_id) SELECT id, id, ${target} ${copies}`,
    sql`INSERT INTO ledger (user_id, kind, amount, post_id, created_at) SELECT author_id, 'voted_up', 10, id, created_at ${copies}`,
    sql`INSERT INTO badge_awards (badge_id, user_id, occasion, post_id, created_at) SELECT 1, author_id, id, id, created_at ${copies}`,
    sql`UPDATE question_totals SET listed = listed + ${QUESTIONS}, unanswered = unanswered + ${QUESTIONS}`,
  ];
  await db.write(async (tx) => {
    for (const statement of statements) await tx.query(statement);
  });
}

/** Copies the admin, so that they are all staff too. */
async function copyAdmin(db: Database, adminId: string): Promise<void> {
  const last = await lastKeyOf(db, 'users');
  const unique = { username: "'member-' || i", email_key: 'email_key || i' };
  await copyRow(db, 'users', `id = ${adminId}`, MEMBERS, { id: `${last} + i`, ...unique });
  await copyRow(db, 'reputations', `user_id = ${adminId}`, MEMBERS, { user_id: `${last} + i` });
  await db.write((tx) => setLastKey(tx, 'users', last + MEMBERS));
}

async function fillSettings({ admin }: TestSite): Promise<void> {
  await admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  await admin.call('PUT admin/siteinfo/legal', { terms_of_service_original_text: prose(200_000) });
  await admin.call('PUT admin/siteinfo/seo', { robots: '# A comment\n'.repeat(5400) });
  const filler = ' '.repeat(65_536);
  await admin.call('PUT admin/siteinfo/custom-css-html', {
    custom_css: filler,
    custom_head: filler,
    custom_header: filler,
    custom_footer: filler,
    custom_sidebar: filler,
  });
}

/** Fills a new site with the largest texts and the longest lists, and waits until its jobs are done. */
export async function addHeavyContent(site: TestSite): Promise<HeavyContent> {
  await site.stop();
  await mustRun(site, 'seed', '--questions', String(SEEDED));
  await site.start();
  await fillSettings(site);
  const { question, answer, ...content } = await addPosts(site);

  const { url } = site.database;
  const db = await openDatabase(
    url ? { dialect: 'postgres', url } : { dialect: 'sqlite', file: path.join(site.dataDir, 'askloom.db') },
  );
  try {
    await copyAdmin(db, site.admin.id);
    await copyQuestion(db, question, content.crowded);
    await copyPost(db, 'answer', answer, ANSWERS);
    await copyPost(db, 'comment', content.comment, COMMENTS);
    const revised = `subject_type = 'answer' AND subject_id = ${keyOf('answer', content.vastAnswer)}`;
    await copyRow(db, 'revisions', revised, REVISIONS, { id: null, markdown: "markdown || ' ' || i" });
    await untilIndexed(db);
    await db.driver.analyze();
  } finally {
    await db.close();
  }
  return content;
}
