// SQLite only: a PostgreSQL database has no safety copy.
import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { newFolder } from '#test/dumps';
import { migrate, openDatabase, raw, rebuildDatabase } from '.';
import { writeSafetyCopy } from './safety-copies';

let dir, file;

beforeEach(async () => {
  dir = await newFolder();
  file = path.join(dir, 'site.db');
});

const names = () => readdirSync(dir).sort();

async function withDatabase(name, work) {
  const db = await openDatabase({ dialect: 'sqlite', file: name });
  return work(db).finally(() => db.close());
}

const notesIn = (name) => withDatabase(name, (db) => db.values(raw('SELECT note FROM notes')));

const addNote = (db, note) => db.write((tx) => tx.query(raw(`INSERT INTO notes VALUES ('${note}')`)));

describe('a rebuild', () => {
  const rebuild = (note, finish = () => Promise.resolve()) =>
    rebuildDatabase(
      { dialect: 'sqlite', file },
      {
        create: (tx) => tx.query(raw('CREATE TABLE notes (note TEXT)')),
        load: (tx) => tx.query(raw(`INSERT INTO notes VALUES ('${note}')`)),
        finish,
      },
    );

  /** As a crash leaves a database: the second note is only in its log. */
  async function crashedDatabase() {
    await rebuild('old');
    const [main, log] = await withDatabase(file, async (db) => {
      await addNote(db, 'logged');
      return [readFileSync(file), readFileSync(`${file}-wal`)];
    });
    writeFileSync(file, main);
    writeFileSync(`${file}-wal`, log);
  }

  test('keeps each database that it replaces, and a later one has a higher number', async () => {
    for (const note of ['first', 'second', 'third']) await rebuild(note);
    expect(await notesIn(`${file}.before-restore`)).toEqual(['first']);
    rmSync(`${file}.before-restore`);
    await rebuild('fourth');
    expect(names()).toEqual(['site.db', 'site.db.before-restore-2', 'site.db.before-restore-3']);
    expect(await notesIn(`${file}.before-restore-2`)).toEqual(['second']);
    expect(await notesIn(`${file}.before-restore-3`)).toEqual(['third']);
  });

  test('that fails leaves the database where it is', async () => {
    await rebuild('old');
    await expect(rebuild('new', () => Promise.reject(new Error('No')))).rejects.toThrow('No');
    expect([names(), await notesIn(file)]).toEqual([['site.db'], ['old']]);
  });

  test('keeps a damaged database and its log as they are', async () => {
    writeFileSync(file, 'damaged');
    writeFileSync(`${file}-wal`, 'its log');
    await rebuild('new');
    const kept = ['', '-wal'].map((end) => readFileSync(`${file}.before-restore${end}`, 'utf8'));
    expect([kept, await notesIn(file)]).toEqual([['damaged', 'its log'], ['new']]);
  });

  const STEPS = [
    () => writeFileSync(`${file}.before-restore-wal`, 'half a log'),
    () => copyFileSync(`${file}-wal`, `${file}.before-restore-wal`),
    () => renameSync(file, `${file}.before-restore`),
    () => rmSync(`${file}-wal`),
  ];

  test.each([
    ['before the swap', 0, 'before-restore'],
    ['while it copies the log', 1, 'before-restore-2'],
    ['after it has copied the log', 2, 'before-restore-2'],
    ['after it has moved the database', 3, 'before-restore'],
    ['after it has removed the log', 4, 'before-restore'],
  ])('that follows one killed %s keeps the old database with its log', async (_when, steps, label) => {
    await crashedDatabase();
    for (const step of STEPS.slice(0, steps)) step();
    await rebuild('new');
    expect(names()).not.toContain('site.db-wal');
    expect(await notesIn(file)).toEqual(['new']);
    expect(await notesIn(`${file}.${label}`)).toEqual(['old', 'logged']);
  });
});

describe('a migration', () => {
  const FIRST = { name: 'first', up: ({ run }) => run('CREATE TABLE notes (note TEXT)') };
  const FAILING = { name: 'second', up: ({ run }) => run('DELETE FROM notes').then(() => run('NONSENSE')) };
  const failToUpgrade = () => expect(withDatabase(file, (db) => migrate(db, [FIRST, FAILING]))).rejects.toThrow();

  beforeEach(() => withDatabase(file, (db) => migrate(db, [FIRST]).then(() => addNote(db, 'old'))));

  test('that fails at every start leaves one copy, and another only once the site has changed', async () => {
    for (let start = 0; start < 3; start += 1) await failToUpgrade();
    expect(names()).toEqual(['site.db', 'site.db.before-second']);
    expect(statSync(`${file}.before-second`).mode & 0o777).toBe(0o600);

    await withDatabase(file, (db) => addNote(db, 'later'));
    for (let start = 0; start < 2; start += 1) await failToUpgrade();
    expect(names()).toEqual(['site.db', 'site.db.before-second', 'site.db.before-second-2']);
    expect(await notesIn(`${file}.before-second`)).toEqual(['old']);
    expect(await notesIn(`${file}.before-second-2`)).toEqual(['old', 'later']);
  });

  test('removes the half-written copies of killed starts, and makes a whole one', async () => {
    for (const pid of [process.pid, spawnSync('true').pid]) writeFileSync(`${file}.unfinished-${pid}`, 'half a copy');
    await failToUpgrade();
    expect(names()).toEqual(['site.db', 'site.db.before-second']);
    expect(await notesIn(`${file}.before-second`)).toEqual(['old']);
  });

  test('leaves no part of a copy that could not be finished', async () => {
    const fillDisk = (target) => {
      writeFileSync(target, 'half a copy');
      expect(names().filter((name) => name.includes('before-'))).toEqual([]);
      return Promise.reject(new Error('The disk is full'));
    };
    await expect(writeSafetyCopy(file, 'before-second', fillDisk)).rejects.toThrow('The disk is full');
    expect(names()).toEqual(['site.db']);
  });
});
