import { MAX_KEY, type Role, ROLE_IDS, type RoleId, wallClock } from '@askloom/sdk/contract';
import { SECOND } from '../../../kernel/clock';
import { invalid, Refusal } from '../../../kernel/errors';
import { type Api, pageRange } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import {
  activationLink,
  changeRole,
  changeStatus,
  checkAccounts,
  listUsers,
  loadPeople,
  loadPersonWithBio,
  mailActivation,
  nameAccounts,
  presentManagedUser,
  setPasswordOf,
} from '../../2-members/accounts';
import { hasSecondFactor, withSecondFactor } from '../../2-members/second-factors';
import type { Access } from '../../3-content/access';
import { removeContentOf } from '../../3-content/moderation';
import { manageProfile, presentProfileWithCounts } from '../../5-reading/profiles';
import { badLine, readAccountLines } from './account-lines';
import { MOST_CANDIDATES } from './match-addresses';
import { candidatePresenter } from './present-candidates';

const ROLES = Object.keys(ROLE_IDS) as Role[];

const ROLE_WITH_ID = Object.fromEntries(ROLES.map((role) => [ROLE_IDS[role], role])) as Record<RoleId, Role>;

/** In the site's zone, in which the console also shows it. */
function startOfDay({ settings, clock }: Site, day: string): number {
  const midnight = new Date(`${day}T00:00Z`);
  // A 30th of February is read as a day in March.
  if (!/^2\d{3}-/.test(day) || midnight.toJSON()?.slice(0, 10) !== day)
    throw invalid('suspend_until_day', 'validation.day');
  const start = wallClock(settings.current.interface.time_zone)(midnight.getTime());
  if (start <= clock()) throw invalid('suspend_until_day', 'validation.future');
  return start;
}

export function userRoutes(site: Site, api: Api<Access>): void {
  api.on('GET admin/users/page', async ({ input, t }) => {
    const { count, people } = await listUsers(site.db, { ...input, noAddress: input.no_address }, pageRange(input));
    const protectedIds = await withSecondFactor(
      site.db,
      people.map(({ id }) => id),
    );
    return { count, list: people.map((person) => presentManagedUser(site, person, protectedIds.has(person.id), t)) };
  });

  api.on('GET admin/roles', ({ t }) =>
    ROLES.map((role) => ({
      id: ROLE_IDS[role],
      name: t(`role.${role}.name`),
      description: t(`role.${role}.description`),
    })),
  );

  api.on('GET admin/user', async ({ access, input, t }) => {
    const id = Math.min(Number(input.user_id), MAX_KEY);
    if (!(await loadPeople(site.db, [id])).has(id)) throw new Refusal('error.user.not_found', { status: 404 });
    const person = await loadPersonWithBio(site.db, id);
    const { question_count, answer_count, last_login_date } = await presentProfileWithCounts(
      site,
      { access, t },
      person,
    );
    return {
      ...presentManagedUser(site, person, await hasSecondFactor(site.db, id), t),
      question_count,
      answer_count,
      last_login_date,
    };
  });

  api.on('POST admin/user', async ({ viewer, input: { display_name: displayName, email, password, user_id: id } }) => {
    const existingId = id === undefined ? undefined : Number(id);
    const add = await checkAccounts(site, viewer.id, [{ displayName, email, password, existingId }], (_, reason) => {
      return new Refusal(reason, { field: reason === 'error.email.duplicate' ? 'email' : 'display_name' });
    });
    await add();
  });

  api.on('POST admin/users', async ({ viewer, input }) => {
    const add = await checkAccounts(site, viewer.id, readAccountLines(site, input), ({ line }, key) =>
      badLine(line, { key }),
    );
    await add();
  });

  api.on('POST admin/users/preview', async ({ input }) => {
    const named = await nameAccounts(site, readAccountLines(site, input), ({ line }, key) => badLine(line, { key }));
    const shown = named.map((entry) => ({ ...entry, namesakes: entry.namesakes.slice(0, MOST_CANDIDATES) }));
    const present = await candidatePresenter(
      site.db,
      shown.flatMap(({ namesakes }) => namesakes),
    );
    return shown.map(({ account: { line, displayName, email }, username, namesakes }) => ({
      line,
      display_name: displayName,
      username,
      email,
      namesakes: namesakes.length > 0 ? namesakes.map(present) : undefined,
    }));
  });

  api.on('PUT admin/user/password', ({ viewer, input }) =>
    setPasswordOf(site, viewer, Number(input.user_id), input.password),
  );
  api.on(
    'PUT admin/user/profile',
    ({ access, input: { user_id: userId, display_name: displayName, username, email, fields } }) =>
      manageProfile(site, access, Number(userId), { displayName, username, email, fields }),
  );

  api.on('PUT admin/user/role', ({ viewer, input }) =>
    changeRole(site, viewer, Number(input.user_id), ROLE_WITH_ID[input.role_id]),
  );

  api.on('PUT admin/user/status', ({ access, viewer, input }) =>
    site.db.write(async (tx) => {
      const userId = Number(input.user_id);
      const { suspend_until: seconds = 0, suspend_until_day: day } = input;
      await changeStatus(site, tx, viewer, userId, input.status, day ? startOfDay(site, day) : seconds * SECOND);
      if (input.status === 'deleted' && input.remove_all_content) await removeContentOf(site, tx, access, userId);
    }),
  );

  api.on('GET admin/user/activation', async ({ viewer, input }) => ({
    activation_url: await activationLink(site, viewer.id, Number(input.user_id)),
  }));
  api.on('POST admin/user/activation', ({ viewer, input }) => mailActivation(site, Number(input.user_id), viewer.id));
}
