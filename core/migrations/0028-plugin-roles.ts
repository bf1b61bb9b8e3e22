import type { Migration } from '../src/kernel/database';
import { integer, text } from './columns';

export const pluginRoles: Migration = {
  name: '0028-plugin-roles',
  async up({ createTable, run }) {
    await createTable('role_grants', {
      plugin: text(),
      name: text(),
      scope_type: text(),
      scope_id: integer(),
      holder_type: text(),
      holder_id: integer(),
    });
    await run(
      'CREATE UNIQUE INDEX role_grants_once ON role_grants (plugin, name, scope_type, scope_id, holder_type, holder_id)',
    );
  },
};
