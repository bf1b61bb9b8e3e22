// The rule for reading has a pure form and two in SQL. They must agree, for every viewer and every state of a post.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createTestDatabase } from '@askloom/sdk/testing';
import { accessOf, ARCHIVE, GENERAL, GRANTS, GROUPS, postWith, TEAM, VIEWERS, whoMay } from '#test/post-states';
import { MIGRATIONS } from '../../../../migrations';
import { migrate, openDatabase, raw, sql } from '../../../kernel/database';
import { readableAnswers, readableQuestions, readersOf } from './conditions';
import { mayList, mayRead } from './may-read';

const SPACES = [GENERAL, TEAM, ARCHIVE];
const QUESTIONS = ['normal', 'closed', 'pending', 'deleted'].flatMap((status) =>
  [false, true].flatMap((unlisted) => SPACES.map((spaceId) => ({ status, unlisted, spaceId }))),
);
const ANSWERS = ['normal', 'pending', 'deleted'].map((status) => ({ status }));
const COMMENTS = ['normal', 'deleted'].map((status) => ({ status }));

let dir;
let database;
let db;

beforeAll(async () => {
  dir = await mkdtemp(path.join(tmpdir(), 'askloom-test-'));
  database = await createTestDatabase();
  db = await openDatabase(
    database.url ? { dialect: 'postgres', url: database.url } : { dialect: 'sqlite', file: path.join(dir, 'rules.db') },
  );
  await migrate(db, MIGRATIONS);
  await db.write(async (tx) => {
    for (const [name, { id, role, verified, suspended }] of Object.entries(VIEWERS).filter(([, viewer]) => viewer))
      await tx.query(
        sql`INSERT INTO users (id, username, display_name, display_name_key, role, status, verified, created_at, status_changed_at)
          VALUES (${id}, ${name}, '', '', ${role}, ${suspended ? 'suspended' : 'normal'}, ${verified}, 0, 0)`,
      );
    for (const [id, names] of Object.entries(GROUPS)) {
      await tx.query(sql`INSERT INTO user_groups VALUES (${Number(id)}, '', '', ${id}, '', 'closed', '', 0)`);
      for (const name of names)
        await tx.query(sql`INSERT INTO group_members VALUES (${Number(id)}, ${VIEWERS[name].id}, false)`);
    }
    for (const id of [TEAM, ARCHIVE]) {
      await tx.query(sql`INSERT INTO spaces VALUES (${id}, ${String(id)}, '', '', '', '', false, 0)`);
      for (const [group, level] of Object.entries(GRANTS[id]))
        await tx.query(sql`INSERT INTO space_grants VALUES (${id}, ${Number(group)}, ${level})`);
    }
  });
});

afterAll(async () => {
  await db.close();
  await database.drop();
  await rm(dir, { recursive: true });
});

/** Whether a post meets a condition on its table, with its rows standing in for the tables. */
async function meets({ type, question, answer }, condition) {
  const { status, unlisted, spaceId } = question;
  const rows = await db.values(
    sql`WITH questions AS (SELECT 11 AS id, 1 AS author_id, ${raw(`'${status}' AS status, ${unlisted} AS unlisted, ${spaceId} AS space_id`)}),
        answers AS (SELECT 11 AS question_id, 2 AS author_id, ${raw(`'${answer?.status}' AS status`)})
      SELECT 1 FROM ${raw(`${type}s`)} WHERE ${condition}`,
  );
  return rows.length > 0;
}

test('a held or deleted post, and all under it, is for its author and staff', () => {
  const readers = (state) => whoMay((access) => mayRead(access, postWith(state)));
  expect(readers({ question: { status: 'closed', unlisted: true } })).toBe(Object.keys(VIEWERS).join(' '));
  expect(readers({ question: { status: 'pending' } })).toBe('asker moderator');
  expect(readers({ question: { status: 'deleted' }, answer: {}, comment: {} })).toBe('asker moderator');
  expect(readers({ answer: { status: 'deleted' } })).toBe('answerer moderator');
  expect(readers({ question: { status: 'pending' }, answer: { status: 'pending' } })).toBe('moderator');
  expect(readers({ comment: { status: 'deleted' } })).toBe('');
});

test('a restricted post is for those whom its space is granted to, whoever wrote it and whatever their reputation', () => {
  const readers = (question, answer) => whoMay((access) => mayRead(access, postWith({ question, answer })));
  expect(readers({ spaceId: TEAM }, {})).toBe('asker commenter stranger moderator');
  expect(readers({ spaceId: TEAM, status: 'pending' })).toBe('asker commenter');
  expect(readers({ spaceId: TEAM }, { status: 'deleted' })).toBe('commenter');
  expect(readers({ spaceId: ARCHIVE })).toBe('asker answerer commenter stranger veteran moderator');
  expect(readers({ spaceId: 99 })).toBe('');
});

test.each(Object.keys(VIEWERS))('lists for the %s hold what they may read, and nothing deleted', async (name) => {
  const access = accessOf(VIEWERS[name]);
  for (const question of QUESTIONS) {
    const post = postWith({ question });
    const isAmong = (among) => meets(post, readableQuestions(access, among));
    expect([question, await isAmong('listed'), await isAmong('published'), await isAmong('published or held')]).toEqual(
      [
        question,
        mayList(access, post),
        mayRead(access, post) && ['normal', 'closed'].includes(question.status),
        mayRead(access, post) && question.status !== 'deleted',
      ],
    );
  }
  const readable = SPACES.filter((spaceId) => mayRead(access, postWith({ question: { spaceId } })));
  for (const state of readable.flatMap((spaceId) => ANSWERS.map((answer) => ({ question: { spaceId }, answer })))) {
    const post = postWith(state);
    const isAmong = (among) => meets(post, readableAnswers(access, among));
    expect([state, await isAmong('published'), await isAmong('published or held'), await isAmong('all')]).toEqual([
      state,
      mayList(access, post),
      mayRead(access, post) && state.answer.status !== 'deleted',
      mayRead(access, post),
    ]);
  }
});

test('the readers of a post are the members who may read it', async () => {
  const states = QUESTIONS.flatMap((question) =>
    [undefined, ...ANSWERS].flatMap((answer) =>
      [undefined, ...COMMENTS].map((comment) => ({ question, answer, comment })),
    ),
  );
  for (const state of states) {
    const post = postWith(state);
    const readers = await db.values(sql`SELECT username FROM users WHERE ${readersOf(post)} ORDER BY id`);
    expect([state, readers.join(' ')]).toEqual([state, whoMay((access) => access.viewer && mayRead(access, post))]);
  }
});
