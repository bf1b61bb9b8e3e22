import { isIn, type Migration, type Schema, sql } from '../src/kernel/database';
import { integer, key, time } from './columns';

const BATCH_SIZE = 200;
const MOST_NAMES = 400;

// As the release before this migration read and linked mentions.
const NAME = /(?<![\w@/.+=-])@([\w.-]{2,40})(?![\w@])/g;
const LINKED_NAME = /<a class="mention" href="[^"]*\/([\w.-]+)">/g;
const NOT_PROSE = /<(a|code|pre|kbd|samp)\b[^]*?<\/\1>|<[^>]*>/g;

interface Member {
  id: number;
  username: string;
  createdAt: number;
}

const namesIn = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, name = '']) => name.toLowerCase());

const readingsOf = (name: string): string[] =>
  /.[._-]$/.test(name) ? [name, ...readingsOf(name.slice(0, -1))] : [name];

const readingsIn = (text: string): string[] =>
  [...new Set(namesIn(text, NAME))].flatMap(readingsOf).slice(0, MOST_NAMES);

const written = (meanings: Map<string, number>): string | null =>
  Array.from(meanings, ([name, id]) => `${name}:${id}`).join(' ') || null;

async function ownersOf({ query }: Schema, names: string[]): Promise<Map<string, Member>> {
  const owners = await query<Member>(sql`SELECT id, username, created_at FROM users WHERE username ${isIn(names)}`);
  return new Map(owners.map((owner) => [owner.username, owner]));
}

/** A name may have changed hands already. If just one has, and just one who was told has another name now, it was theirs. */
async function membersLinked(schema: Schema, postId: number, names: string[]): Promise<Map<string, number>> {
  const owners = await ownersOf(schema, names);
  const members = new Map(names.map((name) => [name, owners.get(name)?.id ?? 0]));
  const [renamed, another] = await schema.query<Member>(
    sql`SELECT users.id, notifications.created_at FROM notifications JOIN users ON users.id = user_id
      WHERE kind = 'mention_you' AND subject_id = ${postId} AND NOT (username ${isIn(names)})`,
  );
  if (!renamed || another) return members;
  const [lost, alsoLost] = [...members.keys()].filter(
    (name) => (owners.get(name)?.createdAt ?? Infinity) > renamed.createdAt,
  );
  return lost && !alsoLost ? members.set(lost, renamed.id) : members;
}

async function recordPostMentions(schema: Schema): Promise<void> {
  const { query, run } = schema;
  await run("CREATE INDEX notifications_mentions ON notifications (subject_id) WHERE kind = 'mention_you'");
  for (let after: number | undefined = 0; after !== undefined;) {
    const posts: { id: number; html: string }[] = await query(
      sql`SELECT id, html FROM posts WHERE id > ${after} AND html LIKE '%@%' ORDER BY id LIMIT ${BATCH_SIZE}`,
    );
    for (const { id, html } of posts) {
      const linked = namesIn(html, LINKED_NAME);
      const members = linked.length > 0 ? await membersLinked(schema, id, linked) : new Map<string, number>();
      const nobody = readingsIn(html.replace(NOT_PROSE, ' ')).map((name) => [name, 0] as const);
      const mentions = written(new Map([...nobody, ...members]));
      if (mentions) await query(sql`UPDATE posts SET mentions = ${mentions} WHERE id = ${id}`);
      for (const userId of new Set(members.values()))
        if (userId) await query(sql`INSERT INTO mentions (user_id, post_id) VALUES (${userId}, ${id})`);
    }
    after = posts.at(-1)?.id;
  }
  await run('DROP INDEX notifications_mentions');
}

/** A name means whom it means in the present text, and otherwise whoever has it. */
async function recordRevisionMentions(schema: Schema): Promise<void> {
  const textId = sql`CASE subject_type WHEN 'tag' THEN (SELECT description_id FROM tags WHERE id = subject_id) ELSE subject_id END`;
  for (let after: number | undefined = 0; after !== undefined;) {
    const revisions: { id: number; markdown: string; present: string | null }[] = await schema.query(
      sql`SELECT id, markdown, (SELECT mentions FROM posts WHERE posts.id = ${textId}) AS present FROM revisions
        WHERE id > ${after} AND markdown LIKE '%@%' ORDER BY id LIMIT ${BATCH_SIZE}`,
    );
    for (const { id, markdown, present } of revisions) {
      const names = readingsIn(markdown);
      if (names.length === 0) continue;
      const owners = await ownersOf(schema, names);
      const known = new Map(present?.split(' ').map((pair) => pair.split(':') as [string, string]));
      const meanings = new Map(names.map((name) => [name, Number(known.get(name) ?? owners.get(name)?.id ?? 0)]));
      await schema.query(sql`UPDATE revisions SET mentions = ${written(meanings)} WHERE id = ${id}`);
    }
    after = revisions.at(-1)?.id;
  }
}

/** The log names a tag by the slug that it had then. */
const loggedTag = (slug: string): string => `coalesce(
  (SELECT subject_id FROM revisions WHERE subject_type = 'tag' AND slug = ${slug} AND status IN ('applied', 'approved')
    AND revisions.created_at <= audit_entries.created_at ORDER BY revisions.id DESC LIMIT 1),
  (SELECT tags.id FROM tags WHERE slug = ${slug}))`;

const TAG_STATEMENTS = [
  "CREATE INDEX revisions_tag_slug ON revisions (slug) WHERE subject_type = 'tag'",
  'ALTER TABLE tags ADD COLUMN merged BOOLEAN NOT NULL DEFAULT false',
  // The log's detail is `source → target`.
  `INSERT INTO tag_merges (source_id, target_id, created_at)
    SELECT source_id, coalesce(target_id, main_tag_id), merges.created_at
    FROM (SELECT id, created_at, ${loggedTag('label')} AS source_id, ${loggedTag('substr(detail, length(label) + 4)')} AS target_id
      FROM audit_entries WHERE action = 'tags.merged') AS merges
    JOIN tags ON tags.id = source_id WHERE coalesce(target_id, main_tag_id) IS NOT NULL ORDER BY merges.id`,
  'UPDATE tags SET merged = true WHERE main_tag_id IS NOT NULL AND id IN (SELECT source_id FROM tag_merges)',
  `INSERT INTO follows (user_id, object_type, object_id, created_at)
    SELECT user_id, 'tag', main_tag_id, min(follows.created_at) FROM follows JOIN tags ON tags.id = object_id
    WHERE object_type = 'tag' AND main_tag_id IS NOT NULL GROUP BY user_id, main_tag_id ON CONFLICT DO NOTHING`,
  "DELETE FROM follows WHERE object_type = 'tag' AND object_id IN (SELECT id FROM tags WHERE main_tag_id IS NOT NULL)",
  "UPDATE tags SET follow_count = (SELECT count(*) FROM follows WHERE object_type = 'tag' AND object_id = tags.id)",
];

export const lastingLinks: Migration = {
  name: '0019-lasting-links',
  async up(schema) {
    const { createTable, run } = schema;
    for (const table of ['posts', 'revisions']) await run(`ALTER TABLE ${table} ADD COLUMN mentions TEXT`);
    await createTable('mentions', { user_id: integer(), post_id: integer() });
    await run('CREATE UNIQUE INDEX mentions_once ON mentions (user_id, post_id)');
    await recordPostMentions(schema);
    await recordRevisionMentions(schema);

    await createTable('tag_merges', { id: key(), source_id: integer(), target_id: integer(), created_at: time() });
    for (const statement of TAG_STATEMENTS) await run(statement);

    // The site's address may have changed since some were written into texts.
    await run(
      `INSERT INTO jobs (queue, payload, run_at, claimed_until)
        SELECT 'follow-address', '{}', 0, 0 WHERE EXISTS (SELECT 1 FROM uploads)`,
    );
  },
};
