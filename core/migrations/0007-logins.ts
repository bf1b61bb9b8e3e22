import type { Migration } from '../src/kernel/database';
import { counter, nullable, primary, reference, text, time, unique } from './columns';

const NEW_COLUMNS = {
  users: [
    'bio_id INTEGER REFERENCES posts (id)',
    'website TEXT',
    'location TEXT',
    'avatar_type TEXT',
    'avatar_url TEXT',
    'language TEXT',
    'color_scheme TEXT',
    'center_bio TEXT',
    'center_links TEXT',
  ],
  codes: ['payload TEXT'],
};

export const loginTables: Migration = {
  name: '0007-logins',

  async up({ createTable, run }) {
    for (const [table, columns] of Object.entries(NEW_COLUMNS)) {
      for (const column of columns) await run(`ALTER TABLE ${table} ADD COLUMN ${column}`);
    }

    await createTable('login_flows', {
      state_hash: primary(text()),
      browser_hash: text(),
      provider: text(),
      callback_url: text(),
      secret: text(),
      linking_user_id: nullable(reference('users')),
      poll_hash: unique(nullable(text())),
      expires_at: time(),
    });
    await createTable('login_tickets', {
      key_hash: primary(text()),
      purpose: text(),
      payload: text(),
      expires_at: time(),
    });
    await createTable('throttles', { subject: primary(text()), count: counter(), ends_at: time() });

    await createTable('mail_choices', { user_id: reference('users'), kind: text(), wanted: counter() });
    await run('CREATE UNIQUE INDEX mail_choices_once ON mail_choices (user_id, kind)');
    await createTable('unsubscribe_codes', { secret_hash: primary(text()), user_id: reference('users'), kind: text() });
  },
};
