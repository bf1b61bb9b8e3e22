import { existsSync } from 'node:fs';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { eventually } from '@askloom/sdk/testing';
import { isAlive, upload } from '#test/archives';
import { newFolder } from '#test/dumps';
import { linesImporter, uploadImport } from '#test/importers';
import { advanceClock, DAY, fieldError, HOUR, MINUTE, newSite, testOnSqlite } from '#test/sites';

let site, admin;

beforeAll(async () => {
  site = await newSite();
  admin = site.admin;
  await upload(site, linesImporter());
});

const state = () => admin.call('GET admin/imports');
const PATIENT = 90_000;

const reaches = (status) =>
  eventually(async () => {
    const { current, past } = await state();
    expect(current ?? past[0]).toMatchObject({ status });
    return current ?? past[0];
  }, PATIENT);

const leftovers = async () => [
  ...(await readdir(path.join(site.dataDir, 'imports'))),
  ...(await readdir(site.dataDir)).filter((name) => name.startsWith('scratch')),
];

/** A line for the importer at which it writes its process's id, and then spins for as long as the gate is shut. */
async function newGate() {
  const [gate, pidFile] = ['gate', 'pid'].map(
    (
      (dir) => (name) =>
        path.join(dir, name)
    )(await newFolder()),
  );
  return {
    line: `!const fs = require('fs'); if (fs.existsSync('${gate}')) fs.writeFileSync('${pidFile}', String(process.pid)); while (fs.existsSync('${gate}')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);`,
    shut: () => writeFile(gate, ''),
    open: () => rm(gate),
    async waiter() {
      const pid = await eventually(async () => {
        const text = await readFile(pidFile, 'utf8');
        expect(text).not.toBe('');
        return Number(text);
      }, PATIENT);
      await rm(pidFile);
      return pid;
    },
  };
}

const dies = (pid) => eventually(() => expect(isAlive(pid)).toBe(false));

test('an upload goes on where it stopped, one at a time, and its import outlasts a kill and a restart', async () => {
  const gate = await newGate();
  const bytes = Buffer.from(`lines of two admins\nWho goes first?\n${gate.line}\nWho goes next?`);
  const file = { name: '../our list.txt', bytes: bytes.length, version: '1' };
  const { id } = await admin.call('POST admin/import', file);
  const send = async (from, to?) =>
    admin.upload('POST admin/import/piece', bytes.subarray(from, to), { id, offset: String(from) });

  await Promise.all([send(0, 10), send(0, 10)]);
  expect((await send(20)).data.received).toBe(10);
  expect((await stat(path.join(site.dataDir, 'imports', id, '_._our list.txt'))).mode & 0o777).toBe(0o600);
  const other = await site.addMember('admin');
  expect((await other.attempt('POST admin/import', { ...file, version: '2' })).reason).toBe('error.import.under_way');
  expect(await other.call('POST admin/import', file)).toMatchObject({ id, received: 10 });
  expect((await other.attempt('POST admin/import/start', { id })).reason).toBe('error.import.changed');
  expect(await admin.upload('POST admin/import/piece', bytes, { id, offset: '10' })).toMatchObject(fieldError('file'));
  await send(10);

  const { importer, report } = await reaches('ready');
  expect([importer, report.is_dry_run]).toEqual(['lines', true]);
  expect(report.imported[0]).toEqual({ what: 'questions', count: 2 });
  expect(await admin.attempt('POST admin/import/start', { id, options: { 'old-url': 'not one' } })).toMatchObject(
    fieldError('old-url'),
  );

  await gate.shut();
  const order = { id, options: { 'tag-name': 'moved' } };
  const replies = await Promise.all([admin, other].map((one) => one.attempt('POST admin/import/start', order)));
  expect(replies.map(({ code }) => code).sort()).toEqual([200, 400]);
  for (const signal of ['SIGKILL', 'SIGTERM']) {
    const pid = await gate.waiter();
    await site.stop(signal);
    await dies(pid);
    await eventually(async () => expect(await leftovers()).toEqual([id]));
    await site.start();
  }
  await gate.open();

  expect((await reaches('done')).report).toMatchObject({
    is_dry_run: false,
    is_repeat: false,
    imported: report.imported,
  });
  expect((await admin.call('GET question/page', { tag: 'moved' })).count).toBe(2);
  await eventually(async () => expect(await leftovers()).toEqual([]));
}, 240_000);

testOnSqlite(
  'an importer that hangs is ended by a discard, or fails after a while and can be tried again',
  async () => {
    const gate = await newGate();
    await gate.shut();
    const content = `lines that hang\n${gate.line}\nDoes it end?`;
    const first = await uploadImport(admin, 'hang.txt', content);
    const pid = await gate.waiter();
    await admin.call('DELETE admin/import', { id: first });
    await dies(pid);
    await eventually(async () => expect(await leftovers()).toEqual([]));

    const id = await uploadImport(admin, 'hang.txt', content);
    await gate.waiter();
    advanceClock(site, 16 * MINUTE);
    expect((await reaches('failed')).error).toMatch(/^The importer lines failed on hang\.txt: it made no progress/);
    await gate.open();
    await admin.call('POST admin/import/check', { id });
    await reaches('ready');
    expect((await admin.attempt('POST admin/import/start', { id })).reason).toBe('error.login.again');
    await admin.call('DELETE admin/import', { id });
  },
  240_000,
);

test('a file that is too large, missing or of no known kind is refused, and deleted after a day', async () => {
  expect((await admin.attempt('POST admin/import', { name: 'huge', bytes: 2 ** 52 })).reason).toBe(
    'error.import.no_space',
  );

  const { id } = await admin.call('POST admin/import', { name: 'elsewhere', bytes: 1 });
  await rm(path.join(site.dataDir, 'imports', id), { recursive: true });
  expect((await admin.upload('POST admin/import/piece', Buffer.from('a'), { id, offset: '0' })).reason).toBe(
    'error.import.file_missing',
  );
  await admin.call('DELETE admin/import', { id });

  const folder = path.join(site.dataDir, 'imports', await uploadImport(admin, 'photo.jpg', 'Nothing of the kind'));
  await reaches('unrecognized');
  advanceClock(site, DAY + HOUR);
  await eventually(() => expect(existsSync(folder)).toBe(false));
  expect(await state()).toMatchObject({ current: null, past: [{ name: '../our list.txt' }] });
}, 120_000);
