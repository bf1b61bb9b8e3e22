import type { Migration } from '../src/kernel/database';
import { counter, integer, key, nullable, primary, text, time } from './columns';

export const kernelTables: Migration = {
  name: '0001-kernel',
  async up({ createTable, run }) {
    await createTable('changes', { topic: primary(text()), version: integer() });
    await createTable('settings', { name: primary(text()), value: text() });

    await createTable('jobs', {
      id: key(),
      queue: text(),
      payload: text(),
      run_at: time(),
      claimed_until: time(),
      attempts: counter(),
      last_error: nullable(text()),
    });
    await run('CREATE INDEX jobs_due ON jobs (queue, run_at, id)');
  },
};
