import type { Migration } from '../src/kernel/database';

const LISTED = "status IN ('normal', 'closed') AND NOT unlisted";
const BY_AGE = '(pinned, created_at, id, space_id)';

const STATEMENTS = [
  'ALTER TABLE questions ADD COLUMN is_article BOOLEAN NOT NULL DEFAULT false',
  'ALTER TABLE questions ADD COLUMN named_editors TEXT',
  'ALTER TABLE question_totals ADD COLUMN articles INTEGER NOT NULL DEFAULT 0',
  `CREATE INDEX questions_articles ON questions ${BY_AGE} WHERE ${LISTED} AND is_article`,
  'DROP INDEX questions_unanswered',
  `CREATE INDEX questions_unanswered ON questions ${BY_AGE} WHERE ${LISTED} AND answer_count = 0 AND NOT is_article`,
];

export const articles: Migration = {
  name: '0026-articles',
  async up({ run }) {
    for (const statement of STATEMENTS) await run(statement);
  },
};
