import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { isIn, raw, type Sql, sql } from '../../../kernel/database';
import { OperatorError } from '../../../kernel/errors';
import { slugFrom } from '../batch';
import type { Report } from '../report';
import type { Progress } from '../source';
import type { Staging } from '../staging';
import { INVENTED_POSTS } from './invented';
import { readRows } from './read-xml';
import {
  dumpBadges,
  dumpComments,
  dumpHistory,
  dumpLinks,
  type DumpPost,
  dumpPosts,
  dumpVotes,
  FILES,
  POST_TYPE,
  tagsIn,
} from './tables';

const FAVOURITE = 5;
const WITH_TEXT = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const BATCH_SIZE = 5000;

async function stageFiles(dir: string, staging: Staging, report: Report, progress: Progress): Promise<void> {
  const names = await readdir(dir).catch(() => {
    throw new OperatorError(`${dir} is neither a Stack Exchange dump's .7z nor a folder that can be read.`);
  });
  const fileOf = (name: string): string | undefined => {
    const found = names.find((one) => one.toLowerCase() === `${name.toLowerCase()}.xml`);
    return found && path.join(dir, found);
  };
  if (!fileOf('Posts')) throw new OperatorError(`${dir} has no Posts.xml, so it is not a Stack Exchange dump.`);

  let [done, total] = [0, 0];
  for (const file of FILES.flatMap(([name]) => fileOf(name) ?? [])) total += (await stat(file)).size;
  for (const entry of FILES) {
    const file = fileOf(entry[0]);
    if (!file) report.notes.push(`The dump has no ${entry[0]}.xml.`);
    await staging.stage(
      entry[1],
      file ? readRows(file, entry, (bytes) => progress('Reading', (done += bytes), total)) : [],
    );
  }
}

function prune(staging: Staging, report: Report): Promise<void> {
  const { question, answer } = POST_TYPE;
  const isAbsent = (column: string, types: number[]): Sql =>
    sql`NOT EXISTS (SELECT 1 FROM posts AS post WHERE post.id = ${raw(column)} AND post.post_type_id ${isIn(types)})`;
  return staging.prune(report, [
    [
      dumpPosts,
      'posts that are neither questions, answers nor tag descriptions',
      sql`NOT post_type_id ${isIn(Object.values(POST_TYPE))} OR id < 1`,
    ],
    [
      dumpPosts,
      'answers to questions that are not in the dump',
      sql`post_type_id = ${answer} AND ${isAbsent('posts.parent_id', [question])}`,
    ],
    [
      dumpComments,
      'comments on posts that are not in the dump',
      sql`${isAbsent('post_id', [question, answer])} OR id < 1`,
    ],
    [dumpHistory, 'history rows of posts that are not in the dump', isAbsent('post_id', Object.values(POST_TYPE))],
    [dumpHistory, 'history rows that are neither edits nor closures', sql`NOT post_history_type_id ${isIn(WITH_TEXT)}`],
    [
      dumpLinks,
      'links from or to questions that are not in the dump',
      sql`${isAbsent('post_id', [question, answer])} OR ${isAbsent('related_post_id', [question])}`,
    ],
    [dumpVotes, 'votes on posts that are not in the dump', isAbsent('post_id', [question, answer])],
    [dumpVotes, 'votes that name no voter; each post keeps its score', sql`vote_type_id <> ${FAVOURITE}`],
    [
      dumpVotes,
      'favourites of members or questions that are not in the dump',
      sql`user_id NOT IN (SELECT id FROM users) OR ${isAbsent('post_id', [question])}`,
    ],
    [dumpBadges, 'badges, which are not the ones that this site has', sql`true`],
  ]);
}

const AUTHORS = [
  ['posts', 'owner_user_id', 'owner_display_name', 'post_type_id <= 2'],
  ['posts', 'last_editor_user_id', 'last_editor_display_name', 'post_type_id <= 2 AND last_edit_date > 0'],
  ['comments', 'user_id', 'user_display_name', 'true'],
  ['history', 'user_id', 'user_display_name', 'true'],
].map((names) => names.map(raw) as [Sql, Sql, Sql, Sql]);

/** Authors must be credited, so each who is not in Users.xml gets an account: by their id, or else by their name. */
async function addMissingAuthors(staging: Staging): Promise<void> {
  for (const [table, id, name, applies] of AUTHORS) {
    await staging.run(sql`INSERT OR IGNORE INTO users (id, display_name, creation_date)
      SELECT ${id}, coalesce(nullif(max(${name}), ''), 'user' || ${id}), min(creation_date) FROM ${table} WHERE ${id} <> 0 AND ${applies} GROUP BY 1`);
  }
  const last = Math.max(0, await staging.value(sql`SELECT max(id) FROM users`));
  await staging.run(sql`CREATE TABLE guests (name TEXT UNIQUE, since INTEGER)`);
  for (const [table, id, name, applies] of AUTHORS) {
    const isGuest = sql`${id} = 0 AND ${applies}`;
    await staging.run(
      sql`INSERT OR IGNORE INTO guests SELECT ${name}, min(creation_date) FROM ${table} WHERE ${isGuest} GROUP BY 1`,
    );
    await staging.run(
      sql`UPDATE ${table} SET ${id} = ${last} + (SELECT rowid FROM guests WHERE name = ${name}) WHERE ${isGuest}`,
    );
  }
  await staging.run(sql`INSERT INTO users (id, display_name, creation_date)
    SELECT ${last} + rowid, coalesce(nullif(name, ''), 'Anonymous'), since FROM guests`);
}

function dropInvented(staging: Staging, report: Report): Promise<void> {
  const isInvented = isIn(INVENTED_POSTS);
  const dependents = 'rows about those invented posts';
  return staging.prune(report, [
    [dumpPosts, 'posts that Stack Exchange invents for its dumps', sql`id ${isInvented} OR parent_id ${isInvented}`],
    [dumpComments, dependents, sql`post_id ${isInvented}`],
    [dumpHistory, dependents, sql`post_id ${isInvented}`],
    [dumpVotes, dependents, sql`post_id ${isInvented}`],
    [dumpLinks, dependents, sql`post_id ${isInvented} OR related_post_id ${isInvented}`],
  ]);
}

/** Tags.xml may be missing, or lack some. */
async function addMissingTags(staging: Staging): Promise<void> {
  const known = new Set((await staging.db.values<string>(sql`SELECT tag_name FROM tags`)).map(slugFrom));
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: Pick<DumpPost, 'id' | 'tags'>[] = await staging.db.query(
      sql`SELECT id, tags FROM posts WHERE id > ${after} AND post_type_id = ${POST_TYPE.question} ORDER BY id LIMIT ${BATCH_SIZE}`,
    );
    const missing = [...new Set(rows.flatMap(({ tags }) => tagsIn(tags)))].filter((slug) => !known.has(slug));
    for (const slug of missing) known.add(slug);
    await staging.run(sql`INSERT INTO tags (tag_name) SELECT value FROM json_each(${JSON.stringify(missing)})`);
    after = rows.at(-1)?.id;
  }
}

/** Afterwards every staged row refers only to rows that are staged too. `lastPost` counts the invented ones. */
export async function stageDump(
  dir: string,
  staging: Staging,
  report: Report,
  progress: Progress,
): Promise<{ lastPost: number }> {
  await stageFiles(dir, staging, report, progress);
  await prune(staging, report);
  await addMissingAuthors(staging);
  const lastPost = await staging.value(sql`SELECT max(id) FROM posts`);
  await dropInvented(staging, report);
  await addMissingTags(staging);
  return { lastPost };
}
