import type { Migration } from '../src/kernel/database';
import { counter, integer, primary } from './columns';

const LISTED = "status IN ('normal', 'closed') AND NOT unlisted";

const STATEMENTS = [
  `INSERT INTO question_totals (id, listed, unanswered) VALUES (1, (SELECT count(*) FROM questions WHERE ${LISTED}),
    (SELECT count(*) FROM questions WHERE ${LISTED} AND status = 'normal' AND answer_count = 0))`,
  'CREATE INDEX questions_by_author ON questions (author_id, created_at, id)',
  'DROP INDEX questions_author',
  'CREATE INDEX answers_author_newest ON answers (author_id, created_at, id)',
  'CREATE INDEX answers_author_best ON answers (author_id, score, id)',
  'CREATE INDEX tags_marked ON tags (slug) WHERE recommended OR reserved',
  'ALTER TABLE uploads ADD COLUMN storage TEXT',
];

export const growthTables: Migration = {
  name: '0011-growth',
  async up({ createTable, run }) {
    await createTable('question_totals', { id: primary(integer()), listed: counter(), unanswered: counter() });
    for (const statement of STATEMENTS) await run(statement);
  },
};
