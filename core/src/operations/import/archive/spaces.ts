// Groups and spaces. None is joined with one of the site's, since that would change who reads what.
import {
  type ArchiveRecord,
  BUILT_IN_GROUPS,
  DEFAULT_SPACE_ID,
  lengthOf,
  LIMITS,
  tagSlugOf,
} from '@askloom/sdk/contract';
import { insertAll, sql, type Tx } from '../../../kernel/database';
import { OperatorError } from '../../../kernel/errors';
import { oneLine } from '../../../kernel/text';
import type { Site } from '../../../modules/1-base/site';
import { findUserByName, usernameFor } from '../../../modules/2-members/accounts';
import { createGroup, findGroupByHandle, groups } from '../../../modules/2-members/groups';
import { createSpace } from '../../../modules/3-content/manage-spaces';
import { spaceGrants, spaces } from '../../../modules/3-content/spaces';
import type { ImportBatch } from '../batch';
import type { Staging } from '../staging';
import { ENCLOSURE } from './privacy';
import { DEFAULT_SPACE } from './references';
import { type Context, loadSurroundings } from './surroundings';
import { entries, MADE_UP, type Staged } from './tables';

/** The id of the group of all imported members. */
const EVERYONE_IMPORTED = `${MADE_UP}everyone`;

const cut = (text: string, max: number): string => Array.from(text).slice(0, max).join('').trim();

/** The name itself, or else the first numbered one that is free. */
async function firstFree(
  name: string,
  joint: string,
  max: number,
  isTaken: (name: string) => Promise<unknown>,
): Promise<string> {
  for (let number = 1; ; number += 1) {
    const suffix = number > 1 ? `${joint}${number}` : '';
    const candidate = cut(name, max - suffix.length) + suffix;
    if (!(await isTaken(candidate))) return candidate;
  }
}

export async function ensureRoom({ db }: Site, staging: Staging): Promise<void> {
  for (const [type, table, { max }] of [
    ['group', groups, LIMITS.groups],
    ['space', spaces, LIMITS.spaces],
  ] as const) {
    const count = await staging.db.count(entries, sql`type = ${type}`);
    if (count > 0 && count + (await db.count(table, sql`true`)) >= max)
      throw new OperatorError(
        `The source has ${count} ${type}s, and a site can have ${max} in all. Nothing was imported.`,
      );
  }
}

async function addGroup({ site, places }: Context, tx: Tx, group: ArchiveRecord<'group'>): Promise<void> {
  const wanted = oneLine(group.name) || 'Group';
  const name = await firstFree(wanted, ' ', LIMITS.groupName.max, (one) =>
    tx.find(groups, { nameKey: one.toLowerCase() }),
  );
  const handle = usernameFor(group.handle ?? '', { forStaff: true });
  const isFree =
    handle &&
    !Object.hasOwn(BUILT_IN_GROUPS, handle) &&
    !(await findGroupByHandle(tx, handle)) &&
    !(await findUserByName(tx, handle));
  const id = await createGroup(site, tx, null, {
    ...group,
    name,
    handle: isFree ? handle : undefined,
    description: cut(group.description ?? '', LIMITS.summary.max),
    providerGroups: group.provider_groups,
  });
  await places.keep(tx, 'group', [[group.id, id]]);
}

export function packGroups(context: Context, given: Staged<'group'>[], batch: ImportBatch): void {
  for (const group of given) batch.after.push((tx) => addGroup(context, tx, group));
  batch.report.count('groups', given.length);
}

export async function packMemberships(
  context: Context,
  given: Staged<'membership'>[],
  batch: ImportBatch,
): Promise<void> {
  const around = await loadSurroundings(context, given);
  for (const { group, member, is_owner: isOwner } of given)
    batch.add(
      'groupMembers',
      { groupId: around.group(group) ?? 0, userId: around.member(member) ?? 0, isOwner },
      'memberships',
    );
}

async function addSpace(context: Context, tx: Tx, space: ArchiveRecord<'space'>, grants: Grants): Promise<void> {
  const { site, places } = context;
  const name = cut(space.name, LIMITS.spaceName.max) || 'Space';
  const wanted = tagSlugOf(space.slug ?? name)
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^[^\p{L}\p{N}]+|-$/gu, '');
  // Deleted spaces have the slugs `deleted-1`, `deleted-2` and so on.
  const start = /^(deleted(-\d+)?)?$/.test(wanted) ? 'space' : wanted;
  const slug = await firstFree(start, '-', LIMITS.spaceSlug.max, (one) => tx.find(spaces, { slug: one }));
  const { icon = '', description = '' } = space;
  const isIcon = lengthOf(icon) <= LIMITS.spaceIcon.max && [...new Intl.Segmenter().segment(icon)].length === 1;
  const details = { slug, name, description: cut(description, LIMITS.summary.max), icon: isIcon ? icon : '', grants };
  await places.keep(tx, 'space', [[space.id, await createSpace(site, tx, null, details)]]);
}

type Grants = { groupId: number; level: ArchiveRecord<'space'>['grants'][number]['level'] }[];

/** Where the source is enclosed, its own members stand for everyone, and its default space is a new one. */
export async function packSpaces(
  context: Context,
  isEnclosed: boolean,
  given: ArchiveRecord<'space'>[],
  batch: ImportBatch,
): Promise<void> {
  const groupOf = await context.places.groups([
    EVERYONE_IMPORTED,
    ...given.flatMap(({ grants }) => grants.map(({ group }) => String(group))),
  ]);
  for (const space of given) {
    const isDefault = space.id === DEFAULT_SPACE;
    const always =
      isDefault && isEnclosed
        ? ([
            { group: 'everyone', level: 'ask' },
            { group: 'staff', level: 'moderate' },
          ] as const)
        : [];
    const grants = [...space.grants, ...always].flatMap(({ group, level }): Grants => {
      const groupId = groupOf(isEnclosed && (group === 'everyone' || group === 'members') ? EVERYONE_IMPORTED : group);
      return groupId ? [{ groupId, level: group === 'everyone' && level === 'moderate' ? 'ask' : level }] : [];
    });
    if (!isDefault || isEnclosed) {
      batch.after.push((tx) => addSpace(context, tx, space, grants));
      batch.report.count('spaces');
      continue;
    }
    // The site's own default space gains only the source's own groups.
    const rows = grants
      .filter(({ groupId }) => groupId > BUILT_IN_GROUPS.staff)
      .map((grant) => ({ ...grant, spaceId: DEFAULT_SPACE_ID }));
    batch.after.push((tx) => insertAll(tx, spaceGrants, rows, { skipDuplicates: true }));
  }
}

/** Adds the records that enclose a private source on a public site: a group of all its members, and a default space. */
export async function enclose(staging: Staging): Promise<void> {
  const add = (record: ArchiveRecord<'group' | 'space'>): Promise<number> =>
    staging.run(
      sql`INSERT INTO entries (type, kind, name, data) VALUES (${record.type}, ${record.type}, ${record.id}, ${JSON.stringify(record)})`,
    );
  await add({ type: 'group', id: EVERYONE_IMPORTED, name: ENCLOSURE.group });
  if (!(await staging.db.find(entries, { kind: 'space', name: DEFAULT_SPACE })))
    await add({ type: 'space', id: DEFAULT_SPACE, name: ENCLOSURE.space, grants: [] });
  await staging.run(sql`INSERT INTO entries (type, data)
    SELECT 'membership', json_object('type', 'membership', 'group', ${EVERYONE_IMPORTED}, 'member', name) FROM entries
    WHERE type = 'member' AND name NOT LIKE ${`${MADE_UP}%`} AND data ->> 'status' IS NOT 'deleted' AND data ->> 'is_bot' IS NOT 1 ORDER BY id`);
}
