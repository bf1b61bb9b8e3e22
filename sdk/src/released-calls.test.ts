// A program that was written for a release's calls must keep working. See e2e/releases/README.md.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Type } from '@sinclair/typebox';
import { breaksBetween, callsOf, readRecord, writeRecord } from '../../e2e/releases/call-record';
import * as contract from './contract';
import { Nullable, OneOf } from './contract/shapes/primitives';

const FOLDER = path.join(__dirname, '../../e2e/releases');

/** The first folder is from before there were records. */
const RELEASES = readdirSync(FOLDER).filter((name) => /^\d/.test(name) && name !== '0.1.0');

const recordOf = (release) => readRecord(readFileSync(path.join(FOLDER, release, 'calls.yaml'), 'utf8'));

test.each(RELEASES)('every call, input and reply key of release %s is still there', (release) => {
  expect(breaksBetween(recordOf(release), callsOf(contract))).toEqual([]);
});

test('a key that goes from a shared shape is missed in each call that has it', () => {
  const withoutTitles = JSON.parse(JSON.stringify(contract.CALLS), (key, value) =>
    key === 'url_title' ? undefined : value,
  );
  expect(breaksBetween(recordOf(RELEASES[0]), callsOf({ ...contract, CALLS: withoutTitles }))).toEqual(
    expect.arrayContaining([
      'GET /answer/api/v1/question/info: reply.url_title is gone',
      'GET /answer/api/v1/answer/info: reply.question.url_title is gone',
      'GET /answer/api/v1/question/page: reply.list[].url_title is gone',
    ]),
  );
});

describe('a change to a call', () => {
  const [text, count] = [Type.String(), Type.Integer()];
  const author = Type.Object({ name: text });
  const input = { id: text, page: Type.Optional(count), order: OneOf(['new', 'top']) };
  const reply = { title: text, state: OneOf(['open']), author: Nullable(author), tags: Type.Array(author) };

  const present = (keys) => Type.Object(Object.fromEntries(Object.entries(keys).filter(([, schema]) => schema)));
  const callsWith = (CALLS) => callsOf({ ...contract, CALLS });
  const note = (change = {}) => ({
    'GET note': { input: present({ ...input, ...change.input }), reply: present({ ...reply, ...change.reply }) },
  });
  const breaksOf = (before, now) => breaksBetween(readRecord(writeRecord(callsWith(before))), callsWith(now));

  test.each([
    ['input.page is gone', { input: { page: undefined } }],
    ['input.page is now required', { input: { page: count } }],
    ['input.more is now required', { input: { more: text } }],
    ['input.id was string, and is now integer', { input: { id: count } }],
    ['input.order was =new|=top, and is now =new', { input: { order: OneOf(['new']) } }],
    ['reply.title is gone', { reply: { title: undefined } }],
    ['reply.title may now be absent', { reply: { title: Type.Optional(text) } }],
    ['reply.title was string, and is now integer', { reply: { title: count } }],
    ['reply.title was string, and is now string|null', { reply: { title: Nullable(text) } }],
    ['reply.author.name is gone', { reply: { author: Nullable(Type.Object({})) } }],
    ['reply.author was object|null, and is now null', { reply: { author: Type.Null() } }],
    ['reply.tags[].name is gone', { reply: { tags: Type.Array(Type.Object({})) } }],
    ['reply.tags was array, and is now object', { reply: { tags: author } }],
  ])('fails when %s', (problem, change) => {
    expect(breaksOf(note(), note(change))).toEqual([`GET /answer/api/v1/note: ${problem}`]);
  });

  test('fails when the call is gone, or its reply, or when it first needs input', () => {
    expect(breaksOf(note(), {})).toEqual(['GET /answer/api/v1/note is gone']);
    expect(breaksOf({ 'GET note': { reply: author } }, { 'GET note': { input: author } })).toEqual([
      'GET /answer/api/v1/note: input.name is now required',
      'GET /answer/api/v1/note: reply was object, and is now null',
    ]);
  });

  test.each([
    ['an optional input is added', { input: { more: Type.Optional(author) } }],
    ['an input becomes optional', { input: { id: Type.Optional(text) } }],
    ['an input takes more', { input: { order: text, page: Type.Optional(Type.Number()) } }],
    ['a reply key is added', { reply: { more: text, tags: Type.Array(Type.Object({ name: text, more: text })) } }],
    ['a reply key gets another value', { reply: { state: OneOf(['open', 'closed']) } }],
    ['a reply key is no longer null', { reply: { author } }],
  ])('passes when %s', (_, change) => {
    expect(breaksOf(note(), note(change))).toEqual([]);
  });

  test('passes when a call is added, or first gets a reply', () => {
    expect(breaksOf({ 'PUT note': {} }, { 'PUT note': { reply: author }, ...note() })).toEqual([]);
  });
});
