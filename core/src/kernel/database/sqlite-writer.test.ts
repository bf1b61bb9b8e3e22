// SQLite only: it is that database's writer.
import { newFolder } from '#test/dumps';
import { openDatabase, raw, sql, UNSYNCED } from '.';

let db;

beforeEach(async () => {
  db = await openDatabase({ dialect: 'sqlite', file: `${await newFolder()}/writer.db` });
  await db.write((tx) => tx.query(raw('CREATE TABLE notes (name TEXT PRIMARY KEY)')));
  // However slow the machine, all that wait fit into one group.
  jest.spyOn(performance, 'now').mockReturnValue(0);
});

afterEach(() => (jest.restoreAllMocks(), db.close()));

const add = (tx, name) => tx.query(sql`INSERT INTO notes VALUES (${name})`);
/** What another connection sees, and so what has been committed. */
const committed = () => db.values(sql`SELECT name FROM notes ORDER BY name`);
const outcomesOf = async (writes) =>
  (await Promise.allSettled(writes)).map(({ status, reason }) => (status === 'fulfilled' ? 'done' : reason.message));

test('writes that wait together are committed together, and none ends before that', async () => {
  const seen = { byLast: undefined, afterFirst: undefined, afterRefusal: undefined };
  await Promise.all([
    db.write((tx) => add(tx, 'a')).then(async () => (seen.afterFirst = await committed())),
    db.write((tx) => add(tx, 'a')).catch(async () => (seen.afterRefusal = await committed())),
    db.write(async (tx) => {
      await add(tx, 'b');
      seen.byLast = await committed();
    }),
  ]);
  expect(seen).toEqual({ byLast: [], afterFirst: ['a', 'b'], afterRefusal: ['a', 'b'] });
});

test.each([0, 1, 2, 3])(
  'a write that fails in place %i undoes all of itself and nothing of the others',
  async (place) => {
    const names = ['a', 'b', 'c', 'd'];
    const writes = names.map((name, index) =>
      db.write(async (tx) => {
        await add(tx, name);
        if (index === place) throw new Error('Refused');
      }),
    );
    expect(await outcomesOf(writes)).toEqual(names.map((_, index) => (index === place ? 'Refused' : 'done')));
    expect(await committed()).toEqual(names.toSpliced(place, 1));
  },
);

test('a write that takes the whole transaction with it fails alone', async () => {
  const fatal = (tx) => tx.query(sql`INSERT OR ROLLBACK INTO notes VALUES ('a')`);
  const writes = [(tx) => add(tx, 'a'), (tx) => add(tx, 'b'), fatal, (tx) => add(tx, 'c')].map((work) =>
    db.write(work),
  );
  expect(await outcomesOf(writes)).toEqual(['done', 'done', expect.stringContaining('UNIQUE'), 'done']);
  expect(await committed()).toEqual(['a', 'b', 'c']);
});

test('a write that makes the commit fail, fails alone', async () => {
  await db.write((tx) => tx.query(raw('CREATE TABLE pins (note TEXT REFERENCES notes DEFERRABLE INITIALLY DEFERRED)')));
  const dangling = (tx) => tx.query(sql`INSERT INTO pins VALUES ('none')`);
  const writes = [(tx) => add(tx, 'a'), dangling, (tx) => add(tx, 'b')].map((work) => db.write(work));
  expect(await outcomesOf(writes)).toEqual(['done', expect.stringContaining('FOREIGN KEY'), 'done']);
  expect(await committed()).toEqual(['a', 'b']);
});

test('an ordinary write is synced, whatever is before it or beside it', async () => {
  const [NORMAL, FULL] = [1, 2];
  const level = async (tx) => (await tx.values(sql`SELECT * FROM pragma_synchronous`))[0];
  expect([await db.write(level, UNSYNCED), await db.write(level)]).toEqual([NORMAL, FULL]);

  let late;
  await db.write(() => Promise.resolve(void (late = db.write(level))), UNSYNCED);
  expect(await late).toBe(FULL);
  expect((await Promise.all([UNSYNCED, UNSYNCED, undefined].map((options) => db.write(level, options)))).at(-1)).toBe(
    FULL,
  );
});
