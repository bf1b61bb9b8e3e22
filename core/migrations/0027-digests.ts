import type { Migration } from '../src/kernel/database';
import { nullable, primary, reference, text, time } from './columns';

const STATEMENTS = [
  'CREATE INDEX digests_due ON digests (frequency, due_at)',
  'ALTER TABLE review_items ADD COLUMN published_at BIGINT',
  'CREATE INDEX review_items_published ON review_items (published_at) WHERE published_at IS NOT NULL',
];

export const digestTables: Migration = {
  name: '0027-digests',
  async up({ createTable, run }) {
    await createTable('digests', {
      user_id: primary(reference('users')),
      frequency: text(),
      due_at: nullable(time()),
      covered_until: time(),
      sent_at: time(),
      suggested: text(),
    });
    for (const statement of STATEMENTS) await run(statement);
  },
};
