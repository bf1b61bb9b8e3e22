import type { Migration } from '../src/kernel/database';

const CODE_COLUMNS = 'id, user_id, purpose, secret_hash, expires_at, payload';

/** SQLite cannot drop a constraint. The sequence is carried over, since mail jobs name their codes by id. */
const REBUILD_CODES = [
  'ALTER TABLE codes RENAME TO old_codes',
  `CREATE TABLE codes (id INTEGER PRIMARY KEY AUTOINCREMENT, user_id INTEGER NOT NULL REFERENCES users (id),
    purpose TEXT NOT NULL, secret_hash TEXT NOT NULL UNIQUE, expires_at BIGINT NOT NULL, payload TEXT)`,
  "UPDATE sqlite_sequence SET name = 'codes' WHERE name = 'old_codes'",
  `INSERT INTO codes (${CODE_COLUMNS}) SELECT ${CODE_COLUMNS} FROM old_codes`,
  'DROP TABLE old_codes',
];

export const codesAndRepeats: Migration = {
  name: '0016-codes-and-repeats',
  async up({ run, dialect }) {
    const dropOnePerAccount =
      dialect === 'sqlite' ? REBUILD_CODES : ['ALTER TABLE codes DROP CONSTRAINT codes_user_id_key'];
    for (const statement of dropOnePerAccount) await run(statement);
    await run('CREATE UNIQUE INDEX codes_purpose ON codes (user_id, purpose)');

    await run('ALTER TABLE recent_requests ADD COLUMN post_id INTEGER');
  },
};
