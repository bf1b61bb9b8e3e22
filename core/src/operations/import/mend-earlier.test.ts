import path from 'node:path';
import { promisify } from 'node:util';
import { keyOf } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import sqlite3 from 'sqlite3';
import { IDS, OLD_PASSWORD } from '#test/answer-rows';
import { writeAnswerSite } from '#test/answer-site';
import { openMailbox } from '#test/mailbox';
import { newSite, reread, runSql } from '#test/sites';

let site, boss, levels;

const thresholds = async () => (await boss.call('GET admin/setting/privileges')).options.map((one) => one.privileges);
const choose = (level) => boss.call('PUT admin/setting/privileges', { level });

async function mend() {
  await runSql(site, 'UPDATE imports SET is_sparse = true');
  await runSql(site, "INSERT INTO jobs (queue, payload, run_at, claimed_until) VALUES ('mend-imports', 'null', 0, 0)");
  await eventually(async () =>
    expect(await runSql(site, "SELECT id FROM jobs WHERE queue = 'mend-imports'")).toEqual([]),
  );
}

/** Adds an edit as an import stores it, this long after the post was written. */
async function storeEdit(type, wireId, afterMs, { markdown = 'markdown', tags = 'tags' } = {}) {
  const id = keyOf(type, wireId);
  const own = `subject_type = '${type}' AND subject_id = ${id}`;
  await runSql(
    site,
    `INSERT INTO revisions (subject_type, subject_id, author_id, status, summary, created_at, title, slug, tags, markdown)
      SELECT subject_type, subject_id, author_id, status, '', created_at + ${afterMs}, title, slug, ${tags}, ${markdown}
      FROM revisions WHERE id = (SELECT min(id) FROM revisions WHERE ${own})`,
  );
  await runSql(
    site,
    `INSERT INTO activities (subject_type, subject_id, kind, actor_id, revision_id, note, created_at)
      SELECT subject_type, subject_id, 'edited', author_id, id, '', created_at FROM revisions WHERE ${own} ORDER BY id DESC LIMIT 1`,
  );
  await runSql(
    site,
    `UPDATE ${type}s SET version = version + 1, edited_at = created_at + ${afterMs}, editor_id = 1 WHERE id = ${id}`,
  );
}

const textsOf = async (type, wireId) =>
  (
    await runSql(
      site,
      `SELECT markdown FROM activities JOIN revisions ON revisions.id = revision_id
        WHERE revisions.subject_type = '${type}' AND revisions.subject_id = ${keyOf(type, wireId)} ORDER BY revisions.id`,
    )
  ).map(({ markdown }) => markdown);

beforeAll(async () => {
  site = await newSite();
  boss = site.admin;
  levels = await thresholds();
  const dir = await writeAnswerSite('sqlite3');
  const source = new sqlite3.Database(path.join(dir, 'answer.db'));
  const rows = levels[1].map(({ key, value }, index) => `(${1000 + index}, '${key}', '${value}')`);
  await promisify(source.exec.bind(source))(`DELETE FROM config WHERE key LIKE 'rank.%';
    INSERT INTO config (id, key, value) VALUES ${rows.join()};
    UPDATE site_info SET content = '{"level":2}' WHERE type = 'privileges'`);
  await promisify(source.close.bind(source))();
  await site.run('import', 'answer', dir);
  boss = await site.logIn('boss@old.example.org', OLD_PASSWORD);
});

test('after an import of a Level 2 site, Custom starts from the level in force', async () => {
  await choose(3);
  expect((await thresholds())[3]).toEqual(levels[2]);
});

describe('an import by an earlier release', () => {
  test.each([2, 3, 99])('that is now at level %d keeps its thresholds, and Custom follows the level', async (level) => {
    const custom = { ...Object.fromEntries(levels[1].map(({ key, value }) => [key.slice(5), value])), 'tag.add': 5 };
    const changed = (list) => list.map((one) => (one.key === 'rank.tag.add' ? { ...one, value: 5 } : one));
    await runSql(site, `UPDATE settings SET value = '${JSON.stringify({ level, custom })}' WHERE name = 'privileges'`);
    await mend();
    await eventually(async () => expect((await thresholds())[3]).toEqual(changed(levels[level === 3 ? 2 : 1])));
    await choose(3);
    expect((await thresholds())[3]).toEqual(changed(levels[2]));
  });

  test('no longer gives its password to a server without STARTTLS', async () => {
    const onAuth = jest.fn((_login, _session, done) => done(null, { user: 'site' }));
    await openMailbox({ admin: boss }, '', { onAuth });
    await mend();
    await eventually(async () => expect((await boss.call('GET admin/setting/smtp')).encryption).toBe('TLS'));
    const { data } = await boss.attempt('PUT admin/setting/smtp', { test_email_recipient: 'owner@example.org' });
    expect(data[0].error_msg).toContain('STARTTLS');
    expect(onAuth).not.toHaveBeenCalled();
  });

  test('loses the false first edits of samples, and keeps real ones, however quick', async () => {
    await storeEdit('question', IDS.closed, 0, { tags: "''" });
    await storeEdit('tag', IDS.tag, 0);
    await storeEdit('answer', IDS.answer, 0, { markdown: "'The sample'" });
    await storeEdit('answer', IDS.answer, 3_600_000);
    await storeEdit('question', IDS.pending, 20_000, { markdown: "'Undone soon'" });
    await storeEdit('question', IDS.pending, 40_000);
    await storeEdit('question', IDS.deleted, 20_000, { tags: "'1 3'" });
    await mend();

    const sample = await reread(boss, { id: IDS.closed });
    expect([sample.version, sample.edit_time, sample.update_user_info]).toEqual([1, 0, undefined]);
    expect(await textsOf('question', IDS.closed)).toEqual(['Asked again']);
    expect(await textsOf('tag', IDS.tag)).toEqual(['About **Go**']);
    expect(await textsOf('answer', IDS.answer)).toEqual(['The sample', 'Like this.']);
    expect(await textsOf('question', IDS.pending)).toEqual(['Waiting', 'Undone soon', 'Waiting']);
    expect(await textsOf('question', IDS.deleted)).toHaveLength(2);
    expect(await textsOf('question', IDS.question)).toHaveLength(2);
    expect((await site.run('check')).code).toBe(0);
  });
});
