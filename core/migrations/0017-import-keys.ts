import type { Migration } from '../src/kernel/database';

export const importKeys: Migration = {
  name: '0017-import-keys',
  async up({ run }) {
    await run('ALTER TABLE imports ADD COLUMN is_sparse BOOLEAN NOT NULL DEFAULT false');
    await run('UPDATE imports SET is_sparse = true');
    await run(`INSERT INTO jobs (queue, payload, run_at, claimed_until)
      SELECT 'mend-imports', 'null', 0, 0 WHERE EXISTS (SELECT 1 FROM imports)`);
  },
};
