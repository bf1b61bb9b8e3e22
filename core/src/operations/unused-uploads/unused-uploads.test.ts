import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ADMIN, eventually } from '@askloom/sdk/testing';
import { PIXEL } from '#test/answer-rows';
import { inside, probe } from '#test/archives';
import { advanceClock, ask, comment, DAY, editOf, newSite, OPEN_SITE, runSql, testOnSqlite } from '#test/sites';

// The tests follow one site through seven months.

let site;
let admin;
let elapsed = 0;
/** The addresses of uploads, by where each is named. */
const used = {};
let unused;
let drafted;

const STRAYS = { old: 'post/0123456789abcdef.png', named: 'post/fedcba9876543210.png', young: 'post/0a1b2c3d4e5f.png' };

const pathOf = (url) => url.split('/uploads/')[1];
const fileOf = (name) => `${site.dataDir}/uploads/${name}`;
const statusOf = async (url) => (await fetch(url)).status;
const addImage = async (source = 'post') => (await admin.upload('POST file', PIXEL, { source }, 'a.png')).data;
const use = async (place, source?) => (used[place] = await addImage(source));

/** Returns when the jobs that have become due are done. */
async function passDays(days) {
  elapsed += days * DAY;
  advanceClock(site, days * DAY);
  const isOurs = "queue IN ('unused-uploads', 'upload-trash')";
  await eventually(async () =>
    expect(
      await runSql(
        site,
        `SELECT queue, last_error FROM jobs WHERE ${isOurs} AND (run_at <= ${Date.now() + elapsed} OR attempts > 0)`,
      ),
    ).toEqual([]),
  );
  admin = await site.logIn(ADMIN.email);
}

async function useInPosts() {
  const question = await ask(admin, { content: `Look: ![](${await use('question')})` });
  await comment(admin, question, `A small one: ${await use('comment, as a thumbnail')}?s=64`);
  await comment(admin, question, `https://proxy.example/?url=${encodeURIComponent(await use('escaped address'))}`);
  const edited = await ask(admin, { content: `At first: ![](${await use('old revision')})` });
  await admin.call('PUT question', editOf(edited, { content: 'No picture any more.' }));
  const deleted = await ask(admin, { content: `Gone: ![](${await use('deleted question')})` });
  await admin.call('DELETE question', { id: deleted.id });
  const member = await site.addMember();
  await member.call('PUT question', editOf(question, { content: `Better: ![](${await use('suggested edit')})` }));

  mkdirSync(fileOf('attachment'));
  writeFileSync(fileOf('attachment/4xKq7Zp2Vd.pdf'), 'notes');
  await runSql(site, `INSERT INTO uploads VALUES ('attachment/4xKq7Zp2Vd.pdf', 1, 'a.pdf', 5, ${Date.now()}, NULL)`);
  used['imported attachment'] = `${site.url}/uploads/files/post/4xKq7Zp2Vd/my%20notes.pdf`;
  await ask(admin, { content: `[Notes](${used['imported attachment']}) and ${STRAYS.named}` });
}

async function useElsewhere() {
  await admin.call('PUT user/info', {
    display_name: 'Admin',
    bio: `![](${await use('bio')})`,
    avatar: { type: 'custom', custom: await use('avatar', 'avatar') },
  });
  await admin.call('PUT admin/siteinfo/branding', { logo: await use('logo', 'branding') });
  await admin.call('PUT admin/siteinfo/custom-css-html', {
    custom_css: `body { background: url(${await use('CSS')}) }`,
  });

  await site.addPlugin(probe('album', { permissions: ['storage'], collections: { pictures: {} } }));
  const name = path.basename(await use("plugin's document, by its bare name"), '.png');
  await inside(admin, 'album', `host.collection('pictures').put('first', { name: '${name}' })`);

  // Several batches, by rows and by bytes, with a name at each side of the first boundary and in the last row.
  const urls = [await use('row 500'), await use('row 501'), await use('last row'), await use('table without a key')];
  await runSql(
    site,
    `CREATE TABLE gallery (shelf TEXT, place INTEGER, note TEXT, PRIMARY KEY (shelf, place)) ${site.database.url ? '' : 'WITHOUT ROWID'}`,
  );
  await runSql(
    site,
    `INSERT INTO gallery WITH RECURSIVE places (place) AS (SELECT 1 UNION ALL SELECT place + 1 FROM places WHERE place < 1100)
     SELECT 'top', place, CASE place WHEN 500 THEN '${urls[0]}' WHEN 501 THEN '${urls[1]}' WHEN 1100 THEN '${urls[2]}'
       WHEN 700 THEN '${'long '.repeat(2 ** 18)}' END FROM places`,
  );
  await runSql(site, `CREATE TABLE scraps AS SELECT CAST('${urls[3]}' AS TEXT) AS note`);
}

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  admin = site.admin;
  [unused, drafted] = [await addImage(), await addImage()];
  await useInPosts();
  await useElsewhere();
  for (const name of Object.values(STRAYS)) writeFileSync(fileOf(name), PIXEL);
  const later = new Date(Date.now() + 100 * DAY);
  utimesSync(fileOf(STRAYS.young), later, later);
});

async function expectUsedToBeServed() {
  for (const [place, url] of Object.entries(used)) expect([place, await statusOf(url)]).toEqual([place, 200]);
}

test('nothing is removed in its first 180 days', async () => {
  await passDays(178);
  expect([await statusOf(`${unused}?s=64`), await statusOf(drafted)]).toEqual([200, 200]);
});

test("then an upload that nothing names goes with its thumbnails, unless it is a storage plugin's", async () => {
  await runSql(site, "INSERT INTO uploads VALUES ('post/9f8e7d6c5b4a.png', 1, 'a.png', 5, 0, 'storage-s3')");
  await passDays(3);
  expect([await statusOf(unused), await statusOf(`${unused}?s=64`), await statusOf(drafted)]).toEqual([404, 404, 404]);
  expect(readdirSync(`${site.dataDir}/thumbnails`)).toEqual([]);
  await expectUsedToBeServed();
  expect(await runSql(site, 'DELETE FROM uploads WHERE storage IS NOT NULL RETURNING path')).toHaveLength(1);
});

test('it comes back if a post names it after all', async () => {
  await ask(admin, { content: `From an old draft: ![](${drafted})` });
  await passDays(1);
  expect([await statusOf(drafted), await statusOf(unused)]).toEqual([200, 404]);
  used['old draft'] = drafted;
});

test('its file stays for 30 days more, for any backup that has listed it, and so does an old one without a row', async () => {
  const areThere = () => [pathOf(unused), ...Object.values(STRAYS)].map((name) => existsSync(fileOf(name)));
  await passDays(27);
  expect(areThere()).toEqual([true, true, true, true]);
  await passDays(3);
  expect(areThere()).toEqual([false, false, true, true]);
  await expectUsedToBeServed();
  expect(await runSql(site, "SELECT id FROM jobs WHERE queue = 'upload-trash'")).toEqual([]);
});

test('the site passes its check afterwards, and a backup misses nothing', async () => {
  const [check, backup] = await Promise.all([site.run('check'), site.run('backup', `${site.dataDir}/after.tar.gz`)]);
  expect([check.code, backup.code, backup.stderr]).toEqual([0, 0, '']);
});

testOnSqlite('a file without a row stays for as long as the database that a restore replaced does', async () => {
  const [copy, stray] = [`${site.dataDir}/askloom.db.before-restore`, 'post/aaaabbbbccccdddd.png'];
  const isInTrash = async () => (await runSql(site, `SELECT id FROM jobs WHERE payload LIKE '%${stray}%'`)).length > 0;
  for (const file of [copy, fileOf(stray)]) writeFileSync(file, PIXEL);
  await passDays(1);
  expect(await isInTrash()).toBe(false);
  rmSync(copy);
  await passDays(1);
  expect(await isInTrash()).toBe(true);
});
