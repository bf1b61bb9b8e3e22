import type { Migration } from '../src/kernel/database';

const STATEMENTS = [
  'ALTER TABLE jobs ADD COLUMN via TEXT',
  'ALTER TABLE users ADD COLUMN bot_of TEXT',
  "CREATE UNIQUE INDEX users_bots ON users (bot_of) WHERE bot_of IS NOT NULL AND status <> 'deleted'",
  'ALTER TABLE ledger ADD COLUMN reason TEXT',
  'ALTER TABLE reputations ADD COLUMN owed INTEGER NOT NULL DEFAULT 0',
  'ALTER TABLE notifications ADD COLUMN plugin TEXT',
  'ALTER TABLE notifications ADD COLUMN message TEXT',
  'ALTER TABLE notifications ADD COLUMN path TEXT',
];

export const pluginServices: Migration = {
  name: '0025-plugin-services',
  async up({ run }) {
    for (const statement of STATEMENTS) await run(statement);
  },
};
