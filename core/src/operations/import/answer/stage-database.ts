import { columnName, type ForeignConfig, ForeignDatabase, isIn, raw, type Sql, sql } from '../../../kernel/database';
import { messageOf, OperatorError } from '../../../kernel/errors';
import { storable } from '../../../kernel/http';
import { emailKey } from '../../../modules/2-members/accounts';
import type { Report } from '../report';
import type { Progress } from '../source';
import type { AnyStagedTable, Kind, Staging } from '../staging';
import {
  LEFT_BEHIND,
  oldActivities,
  oldAnswers,
  oldAwards,
  oldBookmarks,
  oldComments,
  oldFlags,
  oldRevisions,
  STAGED_TABLES,
  STATUS,
} from './tables';
import { timeReader } from './times';

/** Answer's numbers for the schemas of its releases 1.4.1 and 2.0.2. */
const VERSIONS = { oldest: 24, newest: 35 };

async function checkVersion(source: ForeignDatabase, report: Report): Promise<void> {
  if (!(await source.columnsOf('version')).includes('version_number'))
    throw new OperatorError("This database is not Apache Answer's: it has no version.");
  let version = 0;
  for await (const [row] of source.rowsOf('version', ['id', 'version_number'])) version = Number(row?.version_number);
  if (!(version >= VERSIONS.oldest))
    throw new OperatorError('This database is from before Apache Answer 1.4.1. Upgrade Answer first.');
  if (version > VERSIONS.newest)
    report.notes.push('This database is newer than Apache Answer 2.0.2. What came after that was not read.');
}

function valueOf(kind: Kind, text: string, readTime: (text: string) => number): string | number {
  if (kind === 'text') return storable(text);
  if (kind === 'time') return readTime(text);
  if (kind === 'key') return /^\d+$/.test(text) ? Number(text.slice(-13)) : 0;
  return text === 'true' ? 1 : Number(text) || 0;
}

async function stageTables(
  source: ForeignDatabase,
  staging: Staging,
  timeZone: string,
  progress: Progress,
): Promise<void> {
  const readTime = timeReader(timeZone);
  let [done, total] = [0, 0];
  for (const { name } of STAGED_TABLES) {
    if ((await source.columnsOf(name)).length === 0)
      throw new OperatorError(`Apache Answer's table "${name}" is missing from this database.`);
    total += await source.count(name);
  }

  async function* rowsOf({ name, fields }: AnyStagedTable): AsyncGenerator<object[]> {
    const present = await source.columnsOf(name);
    const columns = Object.entries(fields).map(([field, kind]) => ({ field, kind, name: columnName(field) }));
    for await (const rows of source.rowsOf(
      name,
      columns.map((one) => one.name).filter((one) => present.includes(one)),
    )) {
      yield rows.map((row) =>
        Object.fromEntries(columns.map((one) => [one.field, valueOf(one.kind, row[one.name] ?? '', readTime)])),
      );
      progress('Reading', (done += rows.length), total);
    }
  }
  for (const table of STAGED_TABLES) await staging.stage(table, rowsOf(table));
}

const notIn = (column: string, ...tables: string[]): Sql =>
  raw(tables.map((table) => `${column} NOT IN (SELECT id FROM ${table})`).join(' AND '));

/** Answer has no foreign keys, and can purge what others refer to. */
async function prune(staging: Staging, report: Report): Promise<void> {
  const noMember = notIn('user_id', 'user');
  await staging.run(
    sql`UPDATE activity SET kind = coalesce((SELECT key FROM config WHERE config.id = activity_type), '')`,
  );
  await staging.run(sql`DELETE FROM activity WHERE cancelled <> 0`);
  await staging.run(sql`DELETE FROM tag_rel WHERE ${notIn('tag_id', 'tag')}`);
  await staging.prune(report, [
    [oldAnswers, 'answers to questions that no longer exist', notIn('question_id', 'question')],
    [oldComments, 'comments on posts that no longer exist', notIn('object_id', 'question', 'answer')],
    [
      oldComments,
      'comments that were waiting for review, which comments cannot do here',
      sql`status = ${STATUS.pending}`,
    ],
    [oldRevisions, 'revisions of what no longer exists', notIn('object_id', 'question', 'answer', 'tag')],
    [oldRevisions, 'suggested edits that were rejected', sql`status = 3`],
    [
      oldBookmarks,
      'bookmarks of members or questions that no longer exist',
      sql`${noMember} OR ${notIn('object_id', 'question')}`,
    ],
    [
      oldActivities,
      'votes, follows and events of members or posts that no longer exist',
      sql`${noMember} OR (object_id <> 0 AND ${notIn('object_id', 'question', 'answer', 'comment', 'tag')})`,
    ],
    [oldFlags, 'flags that have been handled', sql`status <> 1`],
    [
      oldFlags,
      'flags of members or posts that no longer exist',
      sql`${noMember} OR (${notIn('object_id', 'question', 'answer', 'comment')})`,
    ],
    [
      oldFlags,
      'flags that their member raised again on the same post',
      sql`id NOT IN (SELECT max(id) FROM report GROUP BY user_id, object_id)`,
    ],
    [oldAwards, 'badges of members who no longer exist', noMember],
  ]);
}

/** What a purged member wrote stays, under an account that is deleted. */
async function addMissingAuthors(staging: Staging): Promise<void> {
  const tables = ['question', 'answer', 'comment', 'tag', 'revision'].map(raw);
  const nobody = 1 + (await staging.value(sql`SELECT max(id) FROM user`));
  for (const table of tables)
    await staging.run(sql`UPDATE ${table} SET user_id = ${nobody} WHERE ${notIn('user_id', 'user')}`);
  for (const table of tables) {
    await staging.run(sql`INSERT OR IGNORE INTO user (id, username, display_name, status, created_at)
      SELECT user_id, 'unknown', 'unknown', ${STATUS.deleted}, min(created_at) FROM ${table} WHERE user_id = ${nobody} GROUP BY user_id`);
  }
  for (const [table, column] of [
    ['activity', 'trigger_user_id'],
    ['comment', 'reply_user_id'],
  ] as const)
    await staging.run(sql`UPDATE ${raw(table)} SET ${raw(column)} = 0 WHERE ${notIn(column, 'user')}`);
}

/** Answer lets accounts share an address. It stays with the one that is verified and was last used. */
async function separateAddresses(staging: Staging, report: Report): Promise<void> {
  const rows = await staging.db.query<{ id: number; eMail: string }>(
    sql`SELECT id, e_mail FROM user WHERE e_mail <> '' AND status <> ${STATUS.deleted} ORDER BY mail_status, last_login_date DESC, id`,
  );
  const seen = new Set<string>();
  const ids = rows.filter(({ eMail }) => seen.size === seen.add(emailKey(eMail)).size).map(({ id }) => id);
  report.leaveOut(
    'addresses that another account has too',
    await staging.run(sql`UPDATE user SET e_mail = '' WHERE id ${isIn(ids)}`),
  );
}

/** Afterwards every staged row refers only to rows that are staged too. */
export async function stageDatabase(
  config: ForeignConfig,
  timeZone: string,
  staging: Staging,
  report: Report,
  progress: Progress,
): Promise<void> {
  let source: ForeignDatabase | undefined;
  try {
    source = await ForeignDatabase.open(config);
    await checkVersion(source, report);
    await stageTables(source, staging, timeZone, progress);
    for (const [table, whatAndWhy] of Object.entries(LEFT_BEHIND))
      if ((await source.columnsOf(table)).length > 0) report.leaveOut(whatAndWhy, await source.count(table));
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    const [name, advice] =
      'host' in config
        ? [` on ${config.host}:${config.port}`, ' --connection names another address, and --ca a CA certificate.']
        : ['', ''];
    throw new OperatorError(
      `Cannot read Apache Answer's database${name}: ${messageOf(error).replace(/\.$/, '') || 'connection refused'}.${advice}`,
    );
  } finally {
    await source?.close();
  }
  const shared = await staging.value(
    sql`SELECT id FROM (SELECT id FROM question UNION ALL SELECT id FROM answer UNION ALL SELECT id FROM comment) GROUP BY id HAVING count(*) > 1`,
  );
  if (shared)
    throw new OperatorError(
      `Two posts in this database have ids that end in the same number, ${shared}, so they cannot keep them.`,
    );
  await prune(staging, report);
  await addMissingAuthors(staging);
  await separateAddresses(staging, report);
}
