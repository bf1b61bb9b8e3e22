import type { RoleHolder, RoleScope } from '@askloom/sdk/contract';
import { column, defineTable } from '../kernel/database';

/** Who has a plugin's role where. A row outlasts what it names, and its plugin until that one's data is purged. */
export const roleGrants = defineTable('role_grants', {
  plugin: column.text,
  name: column.text,
  scopeType: column.word<RoleScope['type']>(),
  scopeId: column.integer,
  holderType: column.word<RoleHolder['type']>(),
  holderId: column.integer,
});
