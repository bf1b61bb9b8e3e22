import type { Migration } from '../src/kernel/database';
import { counter, primary, text, time } from './columns';

export const mailTables: Migration = {
  name: '0020-mail',
  async up({ createTable, run }) {
    await createTable('mail_bounces', {
      address: primary(text()),
      subject: text(),
      reply: text(),
      times: counter(),
      last_at: time(),
    });

    // The codes that are already out stay, and no longer expire.
    await run('ALTER TABLE unsubscribe_codes DROP COLUMN created_at');
    await run('ALTER TABLE unsubscribe_codes ADD COLUMN secret TEXT');
    await run(
      'CREATE UNIQUE INDEX unsubscribe_codes_once ON unsubscribe_codes (user_id, kind) WHERE secret IS NOT NULL',
    );
  },
};
