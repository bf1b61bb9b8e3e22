import path from 'node:path';
import { type Migration, type Schema, sql } from '../src/kernel/database';
import { counter, flag, integer, key, reference, text, time } from './columns';

const BATCH_SIZE = 200;
const LISTED = "status IN ('normal', 'closed') AND NOT unlisted";

/** Each gains the space, so that a viewer's page is still found in an index alone. */
const LIST_INDEXES = {
  questions_newest: `(pinned, created_at, id, space_id) WHERE ${LISTED}`,
  questions_active: `(pinned, active_at, id, space_id) WHERE ${LISTED}`,
  questions_hot: `(pinned, hot_score, created_at, id, space_id) WHERE ${LISTED}`,
  questions_score: `(pinned, score, view_count, id, space_id) WHERE ${LISTED}`,
  questions_unanswered: `(pinned, created_at, id, space_id) WHERE ${LISTED} AND answer_count = 0`,
};

const STATEMENTS = [
  // It takes the key 1, which the one row of `question_totals` has too.
  "INSERT INTO spaces (slug, former_slugs, name, description, icon, created_at) VALUES ('general', '', 'General', '', '', 0)",
  "INSERT INTO space_grants (space_id, group_id, level) VALUES (1, 1, 'ask'), (1, 3, 'moderate')",
  'CREATE UNIQUE INDEX spaces_slug ON spaces (slug)',
  'CREATE UNIQUE INDEX space_grants_once ON space_grants (space_id, group_id)',
  'CREATE UNIQUE INDEX space_choices_once ON space_choices (user_id, space_id)',
  'CREATE INDEX space_choices_space ON space_choices (space_id)',

  'ALTER TABLE questions ADD COLUMN space_id INTEGER NOT NULL DEFAULT 1',
  'CREATE INDEX questions_space ON questions (space_id, pinned, created_at, id)',
  ...Object.entries(LIST_INDEXES).flatMap(([name, definition]) => [
    `DROP INDEX ${name}`,
    `CREATE INDEX ${name} ON questions ${definition}`,
  ]),
  'ALTER TABLE activities ADD COLUMN from_space_id INTEGER',
  'ALTER TABLE activities ADD COLUMN to_space_id INTEGER',

  'ALTER TABLE tags ADD COLUMN site_wide BOOLEAN NOT NULL DEFAULT false',
  'UPDATE tags SET site_wide = true WHERE NOT EXISTS (SELECT 1 FROM question_tags WHERE tag_id = tags.id)',
  'INSERT INTO tag_spaces (tag_id, space_id, question_count) SELECT id, 1, question_count FROM tags',
  'CREATE UNIQUE INDEX tag_spaces_once ON tag_spaces (tag_id, space_id)',
  'CREATE INDEX tag_spaces_space ON tag_spaces (space_id)',

  'CREATE UNIQUE INDEX upload_uses_once ON upload_uses (path, post_id)',
];

const UPLOAD = /\/uploads\/(?:((?:post|attachment)\/[\w-]+(?:\.\w+){1,2})|files\/post\/([\w-]+)\/([^\s/)"'<>?#]+))/g;

function uploadsIn(markdown: string): string[] {
  const paths = Array.from(
    markdown.matchAll(UPLOAD),
    ([, stored, name, filename = '']) => stored ?? `attachment/${name}${path.extname(filename).toLowerCase()}`,
  );
  return [...new Set(paths)];
}

async function recordUploadUses({ query }: Schema): Promise<void> {
  const descriptionId = sql`(SELECT description_id FROM tags WHERE tags.id = subject_id)`;
  const sources = [
    sql`id AS post_id FROM posts`,
    sql`CASE subject_type WHEN 'tag' THEN ${descriptionId} ELSE subject_id END AS post_id FROM revisions`,
  ];
  for (const source of sources) {
    for (let after: number | undefined = 0; after !== undefined;) {
      const texts: { id: number; markdown: string; postId: number | null }[] = await query(
        sql`SELECT id, markdown, ${source} WHERE id > ${after} AND markdown LIKE '%/uploads/%' ORDER BY id LIMIT ${BATCH_SIZE}`,
      );
      for (const { markdown, postId } of texts)
        for (const upload of postId === null ? [] : uploadsIn(markdown))
          await query(
            sql`INSERT INTO upload_uses (path, post_id) VALUES (${upload}, ${postId}) ON CONFLICT DO NOTHING`,
          );
      after = texts.at(-1)?.id;
    }
  }
}

export const spaceTables: Migration = {
  name: '0023-spaces',
  async up(schema) {
    const { createTable, run } = schema;
    const partOf = (table: string): ReturnType<typeof reference> => ({ ...reference(table), onDelete: 'CASCADE' });
    await createTable('spaces', {
      id: key(),
      slug: text(),
      former_slugs: text(),
      name: text(),
      description: text(),
      icon: text(),
      deleted: flag(),
      created_at: time(),
    });
    await createTable('space_grants', { space_id: partOf('spaces'), group_id: partOf('user_groups'), level: text() });
    await createTable('space_choices', { user_id: reference('users'), space_id: partOf('spaces'), choice: text() });
    await createTable('tag_spaces', { tag_id: reference('tags'), space_id: integer(), question_count: counter() });
    await createTable('upload_uses', { path: text(), post_id: integer() });
    for (const statement of STATEMENTS) await run(statement);
    await recordUploadUses(schema);
  },
};
