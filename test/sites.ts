import { wallClock } from '@askloom/sdk/contract';
import path from 'node:path';
import { Client, eventually, startSite } from '@askloom/sdk/testing';
import { newClock } from './clock';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The built plugin from `test/fixtures`. */
export const fixture = (slug) => path.join(__dirname, '../.cache/fixtures', slug);

/** Level 1, where a new member may vote up and create tags. */
export const OPEN_SITE = { install: { privilege_level: 1 } } as const;

/** Each started site, with its clock. */
const started = new Map();

afterAll(() => Promise.all([...started].map(([site, clock]) => site.dispose().finally(clock.dispose))));

/** A site that is disposed of when the file's tests are over. */
export async function newSite(options = {}) {
  const clock = newClock(options.env);
  const site = await startSite({ ...options, env: clock.env }).catch((error) => {
    clock.dispose();
    throw error;
  });
  started.set(site, clock);
  return site;
}

/** Moves a running site's clock forward, but not its timers or its plugins' clocks. Moves add up, and outlast a restart. */
export const advanceClock = (site, ms) => started.get(site).advance(ms);

export const nowAt = (site) => started.get(site).now();

/** Moves it to a time of the next day, in this machine's zone or another. For a test in which no day may end. */
export function advanceToTomorrow(site, time = '01:00', timeZone?) {
  const now = nowAt(site);
  const today = new Date(now).toLocaleDateString('sv-SE', { timeZone });
  advanceClock(site, wallClock(timeZone)(Date.parse(`${today}T${time}Z`) + DAY) - now);
}

/** Reads or changes a site's database behind its back. */
export async function runSql({ database: { url }, dataDir }, statement) {
  // Loading Sequelize takes a quarter of a second, which most test files need not spend.
  const { openDatabase, raw } = await import('../core/src/kernel/database');
  const db = await openDatabase(
    url ? { dialect: 'postgres', url } : { dialect: 'sqlite', file: `${dataDir}/askloom.db` },
  );
  // A write makes the site drop its caches, and closing waits for that. A read needs neither.
  const rows = statement.startsWith('SELECT') ? db.query(raw(statement)) : db.write((tx) => tx.query(raw(statement)));
  return rows.finally(() => db.close());
}

let serial = 0;

export function ask(author, { tags = ['support'], ...texts } = {}) {
  serial += 1;
  const question = { title: `Question ${serial}`, content: `The body of question ${serial}.`, ...texts };
  return author.call('POST question', { ...question, tags: tags.map((slug) => ({ slug_name: slug })) });
}

export async function answer(author, question, content = `Answer number ${(serial += 1)}.`) {
  return (await author.call('POST answer', { question_id: question.id, content })).info;
}

export const reputationOf = async (member) => (await member.call('GET user/info')).rank;

export const switchPlugin = (site, slug, enabled) =>
  site.admin.call('PUT admin/plugin/status', { plugin_slug_name: slug, enabled });

/** Lets every member do everything that reputation can earn, except what is listed. */
export async function setThresholds(site, thresholds = {}) {
  const { options } = await site.admin.call('GET admin/setting/privileges');
  const custom = options[0].privileges.map(({ key }) => ({ key, value: thresholds[key.replace('rank.', '')] ?? 1 }));
  await site.admin.call('PUT admin/setting/privileges', { level: 99, custom_privileges: custom });
}

export const searchIds = async (client, q, more = {}) =>
  (await client.call('GET search', { q, ...more })).list.map((hit) => hit.object.id);

/** Waits until the search index has caught up with a post, which it knows by a word of its own. */
export const untilFound = (client, word, post) =>
  eventually(async () => expect(await searchIds(client, word)).toContain(post.id));

/** What a refusal that blames one field looks like. */
export const fieldError = (field, message?) => ({
  code: 400,
  data: [{ error_field: field, error_msg: message ? expect.stringContaining(message) : expect.any(String) }],
});

export const comment = (author, post, text = `Comment number ${(serial += 1)}.`, more = {}) =>
  author.call('POST comment', { object_id: post.id, original_text: text, ...more });

export const reread = (client, question) => client.call('GET question/info', { id: question.id });

/** The body of a `PUT question` that changes only what is given. */
export function editOf({ id, title, content, tags }, changes = {}) {
  const slugs = changes.tags ?? tags.map((tag) => tag.slug_name);
  return { id, title, content, ...changes, tags: slugs.map((slug) => ({ slug_name: slug })) };
}

export const tagNamed = (client, name) => client.call('GET tag', { name });

export const setSynonyms = async (client, main, slugs) =>
  client.attempt('PUT tag/synonym', {
    tag_id: (await tagNamed(client, main)).tag_id,
    synonym_tag_list: slugs.map((slug) => ({ slug_name: slug })),
  });

export const idsOf = (list) => list.map(({ id }) => id);

export const actionsOf = (subject) => subject.member_actions.map(({ action }) => action);

/** For a test that needs an outside server. Without it the test is skipped, which fails CI. */
export const testWith = (server) => (server ? test : test.skip);

const leftOut = Object.assign(() => undefined, { each: () => leftOut });

/** For a slow test that does not depend on SQL, in a file that does. The run on PostgreSQL leaves it out. */
export const testOnSqlite = process.env.TEST_DATABASE === 'postgres' ? leftOut : test;

/** A client that calls with a new API token of this member's. */
export async function withToken(member, scope, more = {}) {
  const { token } = await member.call('POST user/tokens', { name: 'A script', scope, ...more });
  return new Client(member.siteUrl, token);
}
