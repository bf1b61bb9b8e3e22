import { ROLE_IDS, type Role, type RoleId } from '@askloom/sdk/contract';
import { Refusal } from '../../kernel/errors';
import { pageRange, type Api } from '../../kernel/http';
import {
  activationLink,
  addAccounts,
  changeRole,
  changeStatus,
  listUsers,
  mailActivation,
  presentManagedUser,
} from '../accounts';
import type { Site } from '../site';
import { removeContentOf } from '../threads';
import { badLine, readAccountLines } from './account-lines';

const ROLES = Object.keys(ROLE_IDS) as Role[];

const ROLE_WITH_ID = Object.fromEntries(ROLES.map((role) => [ROLE_IDS[role], role])) as Record<RoleId, Role>;

export function userRoutes(site: Site, api: Api): void {
  api.on('GET admin/users/page', async ({ input, t }) => {
    const { count, people } = await listUsers(site.db, input, pageRange(input));
    return { count, list: people.map((person) => presentManagedUser(site, person, t)) };
  });

  api.on('GET admin/roles', ({ t }) =>
    ROLES.map((role) => ({
      id: ROLE_IDS[role],
      name: t(`role.${role}.name`),
      description: t(`role.${role}.description`),
    })),
  );

  api.on('POST admin/user', ({ viewer, input: { display_name: displayName, email, password } }) =>
    addAccounts(site, viewer.id, [{ displayName, email, password }], (_, reason) => {
      return new Refusal(reason, { field: reason === 'error.email.duplicate' ? 'email' : 'display_name' });
    }),
  );

  api.on('POST admin/users', ({ viewer, input }) =>
    addAccounts(site, viewer.id, readAccountLines(input.users), ({ line }, key) => badLine(line, { key })),
  );

  api.on('PUT admin/user/role', ({ viewer, input }) =>
    changeRole(site, viewer, Number(input.user_id), ROLE_WITH_ID[input.role_id]),
  );

  api.on('PUT admin/user/status', ({ viewer, input }) =>
    site.db.write(async (tx) => {
      const userId = Number(input.user_id);
      await changeStatus(site, tx, viewer, userId, input.status);
      if (input.status === 'deleted' && input.remove_all_content) await removeContentOf(site, tx, viewer.id, userId);
    }),
  );

  api.on('GET admin/user/activation', async ({ viewer, input }) => ({
    activation_url: await activationLink(site, viewer.id, Number(input.user_id)),
  }));
  api.on('POST admin/user/activation', ({ viewer, input }) => mailActivation(site, Number(input.user_id), viewer.id));
}
