import type { Migration } from '../src/kernel/database';
import { primary, text, time } from './columns';

export const renderingTables: Migration = {
  name: '0014-renderings',
  async up({ createTable, run }) {
    await createTable('renderings', { digest: primary(text()), created_at: time(), html: text() });
    await run('CREATE INDEX renderings_age ON renderings (created_at)');
  },
};
