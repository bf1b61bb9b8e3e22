import type { Migration } from '../src/kernel/database';
import { counter, flag, integer, key, nullable, primary, reference, text, time, unique } from './columns';

export const accountTables: Migration = {
  name: '0002-accounts',
  async up({ createTable, run }) {
    await createTable('users', {
      id: key(),
      username: unique(text()),
      display_name: text(),
      display_name_key: text(),
      email: nullable(text()),
      email_key: unique(nullable(text())),
      password_hash: nullable(text()),
      role: text(),
      status: text(),
      verified: flag(),
      created_at: time(),
      status_changed_at: time(),
      last_login_at: nullable(time()),
    });

    await createTable('sessions', {
      token_hash: primary(text()),
      user_id: reference('users'),
      created_at: time(),
      used_at: time(),
    });
    await run('CREATE INDEX sessions_user ON sessions (user_id)');

    await createTable('codes', {
      id: key(),
      user_id: unique(reference('users')),
      purpose: text(),
      secret_hash: unique(text()),
      expires_at: time(),
    });

    await createTable('identities', { provider: text(), external_id: text(), user_id: reference('users') });
    await run('CREATE UNIQUE INDEX identities_external ON identities (provider, external_id)');
    await run('CREATE INDEX identities_user ON identities (user_id)');

    await createTable('reputations', { user_id: primary(reference('users')), total: counter() });
    await createTable('ledger', {
      id: key(),
      user_id: reference('users'),
      kind: text(),
      amount: integer(),
      post_id: nullable(integer()),
      actor_id: nullable(reference('users')),
      reverses_id: unique(nullable(reference('ledger'))),
      created_at: time(),
    });
    await run('CREATE INDEX ledger_user ON ledger (user_id, created_at)');
    await run('CREATE INDEX ledger_post ON ledger (post_id, actor_id)');
  },
};
