import { integer, nullable, primary, text, time } from './columns';
import type { Migration } from '../src/kernel/database';
const POST_COLUMNS = ['base_score INTEGER NOT NULL DEFAULT 0', 'licence TEXT', 'source_url TEXT'];

export const transferTables: Migration = {
  name: '0010-transfer',
  async up({ createTable, run }) {
    for (const column of POST_COLUMNS) await run(`ALTER TABLE posts ADD COLUMN ${column}`);
    await createTable('imports', {
      source: primary(text()),
      digest: text(),
      post_base: integer(),
      user_base: integer(),
      cursors: text(),
      report: text(),
      finished_at: nullable(time()),
    });
  },
};
