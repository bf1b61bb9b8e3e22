import type { Migration } from '../src/kernel/database';
import { counter, integer, key, nullable, text, time } from './columns';

export const consoleTables: Migration = {
  name: '0009-console',

  async up({ createTable, run }) {
    await run('ALTER TABLE users ADD COLUMN suspended_until BIGINT');
    await createTable('account_batches', {
      id: key(),
      total: integer(),
      prepared: counter(),
      status: text(),
      problem: nullable(text()),
      updated_at: time(),
    });
  },
};
