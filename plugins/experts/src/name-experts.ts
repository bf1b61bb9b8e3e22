import { type RefusalReply, ROLE_LIMITS } from '@askloom/sdk/contract';
import {
  isCallError,
  refuse,
  type RoleChange,
  type RoleHolder,
  type RouteRequest,
  wireIdOf,
} from '@askloom/sdk/server';
import { type ExpertsHost, ROLE } from './types';

type Change = Required<Omit<RoleChange, 'name'>>;

/** Staff name the experts of a tag, and a space's moderators those of their space. */
async function refusalOfCaller({ input: { scope }, user, call }: RouteRequest<Change>): Promise<RefusalReply | null> {
  if (scope.type === 'space') {
    const space = (await call('GET spaces')).find(({ id }) => Number(id) === scope.id);
    if (!space) return refuse(404, 'refusal.unknown_scope', 'scope');
    return space.level === 'moderate' ? null : refuse(403, 'refusal.not_moderator', 'scope');
  }
  if (user?.role !== 'admin' && user?.role !== 'moderator') return refuse(403, 'refusal.not_staff', 'scope');
  try {
    const { status } = await call('GET tag', { id: wireIdOf('tag', scope.id) });
    if (status === 'available') return null;
  } catch (error) {
    if (!isCallError(error) || error.code >= 500) throw error;
  }
  return refuse(404, 'refusal.unknown_scope', 'scope');
}

const idsOf = (holders: RoleHolder[], type: RoleHolder['type']): number[] =>
  holders.filter((holder) => holder.type === type).map(({ id }) => id);

async function refusalOfNamed(host: ExpertsHost, { scope, add }: Change): Promise<RefusalReply | null> {
  const ids = idsOf(add, 'member');
  const people = (await host.members.get(ids)).filter(({ isBot }) => !isBot);
  const groups = (await host.groups.list()).filter(({ isBuiltIn }) => !isBuiltIn);
  const exists = ({ type, id }: RoleHolder): boolean =>
    (type === 'member' ? people : groups).some((one) => one.id === id);
  if (!add.every(exists)) return refuse(400, 'refusal.unknown_holder', 'add');
  if (scope.type === 'tag') return null;

  const able = await host.members.find({ ids, spaceId: scope.id, level: 'answer' });
  const outsider = people.find(({ id }) => !able.some((one) => one.id === id));
  return outsider ? refuse(400, { key: 'refusal.outsider', values: { name: outsider.displayName } }, 'add') : null;
}

/** It takes what changes rather than the whole list, so that two people who edit at once undo nothing of each other's. */
export async function nameExperts(request: RouteRequest<Change>, host: ExpertsHost): Promise<RefusalReply | null> {
  const { input, user } = request;
  const refusal = (await refusalOfCaller(request)) ?? (await refusalOfNamed(host, input));
  if (refusal) return refusal;
  const { scope, add, remove } = input;
  if (!(await host.roles.change({ name: ROLE, scope, add, remove })))
    return refuse(400, { key: 'refusal.too_many', values: { max: ROLE_LIMITS.perScope } }, 'add');

  // It does not say of what, since an inbox entry outlasts the right to know of a space or a tag.
  const to = idsOf(add, 'member').filter((id) => id !== user?.id);
  await host.notify({ to, message: 'notice.named', path: '/experts?tab=mine', key: `named ${scope.type} ${scope.id}` });
  return null;
}
