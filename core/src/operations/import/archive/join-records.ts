// Checks what an archive's records say of each other. Afterwards each one that is needed is there.
import { raw, type Sql, sql } from '../../../kernel/database';
import type { Report } from '../report';
import type { Staging } from '../staging';
import { type Entry, entries, MADE_UP, type Reference, references } from './tables';
import type { Targets } from './targets';

/** Refuses the archive. */
type Fail = (place: Pick<Entry, 'file' | 'line'>, problem: string) => never;

const IS_REPEATED = sql`entries.kind <> '' AND EXISTS (SELECT 1 FROM entries AS first
  WHERE first.kind = entries.kind AND first.name = entries.name AND first.id < entries.id)`;

/** A condition on `refs`. */
const IS_MISSING = sql`NOT EXISTS (SELECT 1 FROM entries AS other
  WHERE other.kind = refs.kind AND other.name = refs.name AND (refs.types = '' OR instr(refs.types, other.type)))`;

const plural = (type: string): string => (type === 'address' ? 'old addresses' : `${type}s`);

async function refuseFaults({ db }: Staging, fail: Fail): Promise<void> {
  const [repeated] = await db.select(
    entries,
    sql`WHERE kind NOT IN ('tag', 'address') AND ${IS_REPEATED} ORDER BY id LIMIT 1`,
  );
  if (repeated) fail(repeated, `an earlier ${repeated.kind} has the id "${repeated.name}" too`);

  const [lost] = await db.query<Reference & Entry>(
    sql`SELECT file, line, field, refs.kind, refs.name, types FROM refs CROSS JOIN entries ON entries.id = entry
      WHERE refs.kind NOT IN ('', 'tag') AND refs.name <> guest AND ${IS_MISSING} ORDER BY refs.id LIMIT 1`,
  );
  if (lost)
    fail(
      lost,
      `"${lost.field}" is "${lost.name}", but the archive has no ${lost.types.replaceAll(' ', ' or ') || lost.kind} with that id`,
    );

  const [astray] = await db.query<Entry>(
    sql`SELECT entries.file, entries.line FROM refs CROSS JOIN entries ON entries.id = entry
      CROSS JOIN entries AS answer ON answer.kind = 'post' AND answer.name = refs.name
      WHERE field = 'accepted_answer' AND answer.parent <> entries.name LIMIT 1`,
  );
  if (astray) fail(astray, '"accepted_answer" is an answer to another question');
}

/** Returns whether there were any. */
async function drop(staging: Staging, ids: Sql, tell: (type: string, count: number) => void): Promise<boolean> {
  const types = await staging.db.write((tx) =>
    tx.values<string>(sql`DELETE FROM entries WHERE id IN (${ids}) RETURNING type`),
  );
  for (const type of types) tell(type, 1);
  if (types.length > 0) await staging.run(sql`DELETE FROM refs WHERE entry NOT IN (SELECT id FROM entries)`);
  return types.length > 0;
}

async function dropOrphans(staging: Staging, report: Report): Promise<void> {
  const tell = (type: string): void => {
    if (type !== 'address') report.leaveOut(`${plural(type)} that belong to something which is not imported`);
  };
  while (await drop(staging, sql`SELECT entry FROM refs WHERE is_needed AND kind <> 'tag' AND ${IS_MISSING}`, tell));
}

/** A tag needs no record, and a guest has none. */
async function addImplied(staging: Staging): Promise<void> {
  await staging.run(sql`INSERT INTO entries (type, kind, name, data)
    SELECT 'tag', 'tag', name, json_object('type', 'tag', 'name', name) FROM (SELECT DISTINCT name, kind, types FROM refs WHERE kind = 'tag' AND NOT is_needed) AS refs
    WHERE ${IS_MISSING} ORDER BY name`);
  await staging.run(sql`INSERT INTO entries (type, kind, name, created_at, data)
    SELECT 'member', 'member', guest, min(created_at), json_object('type', 'member', 'id', guest, 'name', substr(guest, ${MADE_UP.length + 1}))
    FROM refs CROSS JOIN entries ON entries.id = entry WHERE guest <> '' AND ${IS_MISSING} GROUP BY guest ORDER BY guest`);
}

/** Numbers the members and the posts, the oldest first, and notes each post's thread. */
async function number(staging: Staging): Promise<void> {
  const statements = [
    "CREATE INDEX entries_parent ON entries (parent) WHERE parent <> ''",
    "CREATE INDEX entries_alias ON entries (alias) WHERE alias <> ''",
    "CREATE INDEX entries_email ON entries (email) WHERE email <> ''",
    'CREATE INDEX refs_entry ON refs (entry)',
    'CREATE TABLE members (id INTEGER PRIMARY KEY, entry INTEGER, name TEXT UNIQUE)',
    "INSERT INTO members (entry, name) SELECT id, name FROM entries WHERE type = 'member' ORDER BY id",
    'CREATE TABLE posts (id INTEGER PRIMARY KEY, entry INTEGER, type TEXT, name TEXT, parent TEXT, size INTEGER)',
    `INSERT INTO posts (entry, type, name, parent, size)
      SELECT id, type, name, parent, size FROM entries NOT INDEXED WHERE kind = 'post' ORDER BY created_at, id`,
    'CREATE UNIQUE INDEX posts_name ON posts (name)',
    'CREATE INDEX posts_parent ON posts (parent)',
    "CREATE TABLE used_tags AS SELECT DISTINCT name FROM refs WHERE field = 'tags'",
    'CREATE INDEX used_tags_name ON used_tags (name)',
  ];
  for (const statement of statements) await staging.run(raw(statement));
}

/** A file that only a skipped text used, such as a private message, must not come in. */
async function findUsedFiles(staging: Staging, targets: Targets, report: Report): Promise<void> {
  await staging.run(sql`CREATE TABLE uses (id INTEGER PRIMARY KEY, kind TEXT, name TEXT, UNIQUE (kind, name))`);
  const use = (kind: string, names: Sql): Promise<number> =>
    staging.run(
      sql`INSERT OR IGNORE INTO uses (kind, name) SELECT ${kind}, name FROM entries WHERE kind = 'file' AND name IN (${names}) ORDER BY id`,
    );
  await use('avatar', sql`SELECT name FROM refs WHERE field = 'avatar'`);
  const files = await staging.db.count(entries, sql`type = 'file'`);
  for (let after: number | undefined = 0; files > 0 && after !== undefined;) {
    const links: Reference[] = await staging.db.select(
      references,
      sql`WHERE id > ${after} AND kind = '' ORDER BY id LIMIT 2000`,
    );
    const found = [...(await targets.resolve(links.map(({ name }) => name))).values()];
    const names = found.filter(({ kind }) => kind === 'file').map(({ name }) => name);
    await use('file', sql`SELECT value FROM json_each(${JSON.stringify(names)})`);
    after = links.at(-1)?.id;
  }
  report.leaveOut(
    'files that no imported text uses',
    files - (await staging.value(sql`SELECT count(DISTINCT name) FROM uses`)),
  );
}

/** Without `fail`, whatever does not fit together is skipped. */
export async function joinRecords(staging: Staging, targets: Targets, report: Report, fail?: Fail): Promise<void> {
  if (fail) await refuseFaults(staging, fail);
  await drop(staging, sql`SELECT id FROM entries WHERE ${IS_REPEATED}`, (type) => {
    if (type !== 'address' && type !== 'tag') report.leaveOut(`${plural(type)} with the id of an earlier one`);
  });
  if (!fail) await dropOrphans(staging, report);
  await addImplied(staging);
  await number(staging);
  await findUsedFiles(staging, targets, report);
}
