import type { Migration } from '../src/kernel/database';
import { key, nullable, reference, text, time, unique } from './columns';

export const tokenTables: Migration = {
  name: '0012-tokens',
  async up({ createTable, run }) {
    await createTable('api_tokens', {
      id: key(),
      user_id: reference('users'),
      name: text(),
      scope: text(),
      token_hash: unique(text()),
      created_at: time(),
      expires_at: nullable(time()),
      used_at: nullable(time()),
    });
    await run('CREATE INDEX api_tokens_user ON api_tokens (user_id)');
  },
};
