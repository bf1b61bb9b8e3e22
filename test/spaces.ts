// Groups and spaces, made as an admin makes them.
import { BUILT_IN_GROUPS } from '@askloom/sdk/contract';

export const [EVERYONE, MEMBERS, STAFF] = Object.values(BUILT_IN_GROUPS).map((id) => ({ id: String(id) }));

let serial = 0;

export const setMembers = (site, group, add, remove = []) =>
  site.admin.call('PUT admin/group/members', {
    group_id: group.id,
    add: add.map(({ id }) => id),
    remove: remove.map(({ id }) => id),
  });

export async function newGroup(site, members = [], details = {}) {
  const group = { name: `Group ${(serial += 1)}`, handle: `group-${serial}`, ...details };
  Object.assign(group, await site.admin.call('POST admin/group', group));
  if (members.length > 0) await setMembers(site, group, members);
  return group;
}

const grantsOf = (pairs) => pairs.map(([group, level]) => ({ group_id: group.id, level }));

/** `grants` are pairs of a group and a level. */
export async function newSpace(site, grants, details = {}) {
  const space = { slug: `space-${(serial += 1)}`, name: `Space ${serial}`, ...details };
  return { ...space, ...(await site.admin.call('POST admin/space', { ...space, grants: grantsOf(grants) })) };
}

export const setGrants = (site, space, grants) =>
  site.admin.call('PUT admin/space', { id: space.id, grants: grantsOf(grants) });

/** A restricted space in which these members may ask, with their group. */
export async function newTeam(site, ...members) {
  const group = await newGroup(site, members);
  return { group, ...(await newSpace(site, [[group, 'ask']])) };
}

export const move = (client, question, { slug }, more = {}) =>
  client.attempt('PUT question/space', { id: question.id, space: slug, ...more });

export const canRead = async (client, question) =>
  (await client.attempt('GET question/info', { id: question.id })).code === 200;
