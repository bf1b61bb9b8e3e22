// The rule for reading has a pure form and two in SQL. They must agree, for every viewer and every state of a post.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createTestDatabase } from '@askloom/sdk/testing';
import { accessOf, postWith, VIEWERS, whoMay } from '#test/post-states';
import { openDatabase, raw, sql } from '../../../kernel/database';
import { readableAnswers, readableQuestions, readersOf } from './conditions';
import { mayList, mayRead } from './may-read';

const QUESTIONS = ['normal', 'closed', 'pending', 'deleted'].flatMap((status) =>
  [false, true].map((unlisted) => ({ status, unlisted })),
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
});

afterAll(async () => {
  await db.close();
  await database.drop();
  await rm(dir, { recursive: true });
});

/** Whether one row, standing in for a table, meets a condition. */
async function meets(table, row, condition) {
  const columns = Object.entries(row).map(
    ([name, value]) => `${typeof value === 'string' ? `'${value}'` : value} AS ${name}`,
  );
  const rows = await db.values(
    sql`SELECT 1 FROM (SELECT ${raw(columns.join(', '))}) AS ${raw(table)} WHERE ${condition}`,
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

test.each(Object.keys(VIEWERS))('lists for the %s hold what they may read, and nothing deleted', async (name) => {
  const access = accessOf(VIEWERS[name]);
  for (const question of QUESTIONS) {
    const post = postWith({ question });
    const isAmong = (among) => meets('questions', { ...question, author_id: 1 }, readableQuestions(access, among));
    expect([question, await isAmong('listed'), await isAmong('published'), await isAmong('published or held')]).toEqual(
      [
        question,
        mayList(access, post),
        mayRead(accessOf(undefined), post),
        mayRead(access, post) && question.status !== 'deleted',
      ],
    );
  }
  for (const answer of ANSWERS) {
    const post = postWith({ answer });
    const isAmong = (among) => meets('answers', { ...answer, author_id: 2 }, readableAnswers(access, among));
    expect([answer, await isAmong('published'), await isAmong('published or held'), await isAmong('all')]).toEqual([
      answer,
      mayList(access, post),
      mayRead(access, post) && answer.status !== 'deleted',
      mayRead(access, post),
    ]);
  }
});

test.each(Object.keys(VIEWERS).filter((name) => VIEWERS[name]))(
  'the %s is among the readers of what they may read',
  async (name) => {
    const { id, role, verified, suspended } = VIEWERS[name];
    const user = { id, role, verified, awaiting_approval: false, status: suspended ? 'suspended' : 'normal' };
    const states = QUESTIONS.flatMap((question) =>
      [undefined, ...ANSWERS].flatMap((answer) =>
        [undefined, ...COMMENTS].map((comment) => ({ question, answer, comment })),
      ),
    );
    for (const state of states) {
      const post = postWith(state);
      expect([state, await meets('users', user, readersOf(post))]).toEqual([
        state,
        mayRead(accessOf(VIEWERS[name]), post),
      ]);
    }
  },
);
