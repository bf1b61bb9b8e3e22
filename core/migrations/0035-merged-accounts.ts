import type { Migration } from '../src/kernel/database';

export const mergedAccounts: Migration = {
  name: '0035-merged-accounts',
  async up({ run }) {
    await run('ALTER TABLE users ADD COLUMN merged_into INTEGER');
  },
};
