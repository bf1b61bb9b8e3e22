import type { Migration } from '../src/kernel/database';
import { integer, primary, reference, text, time } from './columns';

export const uploadTables: Migration = {
  name: '0005-uploads',

  async up({ createTable, run }) {
    await createTable('uploads', {
      path: primary(text()),
      user_id: reference('users'),
      filename: text(),
      bytes: integer(),
      created_at: time(),
    });

    await run('ALTER TABLE sessions ADD COLUMN visit_hash TEXT');
    await run('CREATE INDEX sessions_visit ON sessions (visit_hash)');
  },
};
