import type { Migration } from '../src/kernel/database';

export const retentionColumns: Migration = {
  name: '0015-retention',
  async up({ run }) {
    await run('ALTER TABLE unsubscribe_codes ADD COLUMN created_at BIGINT');
    // Their age is unknown, so the links that are already out get their whole time from now.
    await run(`UPDATE unsubscribe_codes SET created_at = ${Date.now()}`);
  },
};
