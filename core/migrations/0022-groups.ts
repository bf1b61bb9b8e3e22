import { type Migration, sql } from '../src/kernel/database';
import { flag, key, reference, text, time } from './columns';

const STATEMENTS = [
  // They take the keys 1, 2 and 3.
  ...['everyone', 'members', 'staff'].map(
    (name) =>
      `INSERT INTO user_groups (name, name_key, handle, description, joining, provider, created_at)
        VALUES ('${name}', '', '', '', 'closed', '', 0)`,
  ),
  "CREATE UNIQUE INDEX user_groups_handle ON user_groups (handle) WHERE handle <> ''",
  'CREATE UNIQUE INDEX group_members_once ON group_members (group_id, user_id)',
  'CREATE INDEX group_members_user ON group_members (user_id)',
  'CREATE UNIQUE INDEX group_requests_once ON group_requests (group_id, user_id)',
  'CREATE UNIQUE INDEX group_domains_once ON group_domains (group_id, domain)',
  'CREATE UNIQUE INDEX group_mappings_once ON group_mappings (group_id, name_key)',
  'CREATE UNIQUE INDEX group_invitations_once ON group_invitations (question_id, group_id)',
  'CREATE UNIQUE INDEX provider_groups_once ON provider_groups (user_id, provider, name_key)',
  'CREATE INDEX provider_groups_name ON provider_groups (name_key)',
  'ALTER TABLE users ADD COLUMN address_unproven BOOLEAN NOT NULL DEFAULT false',
];

export const groupTables: Migration = {
  name: '0022-groups',
  async up({ createTable, run, query }) {
    const group = (): ReturnType<typeof reference> => ({ ...reference('user_groups'), onDelete: 'CASCADE' });
    await createTable('user_groups', {
      id: key(),
      name: text(),
      name_key: text(),
      handle: text(),
      description: text(),
      joining: text(),
      provider: text(),
      created_at: time(),
    });
    await createTable('group_members', { group_id: group(), user_id: reference('users'), is_owner: flag() });
    await createTable('group_requests', { group_id: group(), user_id: reference('users'), created_at: time() });
    await createTable('group_domains', { group_id: group(), domain: text() });
    await createTable('group_mappings', { group_id: group(), name: text(), name_key: text() });
    await createTable('group_invitations', { question_id: reference('questions'), group_id: group() });
    await createTable('provider_groups', { user_id: reference('users'), provider: text(), name_key: text() });
    for (const statement of STATEMENTS) await run(statement);

    // Nothing says which of such a site's members ever followed a mailed link.
    const [login] = await query<{ value: string }>(sql`SELECT value FROM settings WHERE name = 'login'`);
    const settings = JSON.parse(login?.value ?? '{}') as { require_email_verification?: boolean };
    if (settings.require_email_verification === false)
      await run("UPDATE users SET address_unproven = true WHERE verified AND role <> 'admin'");
  },
};
