import { type ArchiveRecord, BUILT_IN_GROUPS, DEFAULT_SPACE_ID, profilePath, spacePath } from '@askloom/sdk/contract';
import { type Reader, sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { type User, users } from '../../modules/2-members/accounts';
import { groupDomains, groupMappings, groupMembers, groups } from '../../modules/2-members/groups';
import { loadReputations } from '../../modules/2-members/reputation';
import { spaceChoices, spaceGrants, spaces } from '../../modules/3-content/spaces';
import { loadPortableTexts } from './portable-texts';
import { batchesOf, momentOf, type Records } from './rows';

export const spaceName = (id: number): string | number => (id === DEFAULT_SPACE_ID ? 'default' : id);

export const groupName = (id: number): string | number =>
  Object.entries(BUILT_IN_GROUPS).find(([, key]) => key === id)?.[0] ?? id;

const avatarOf = ({ avatarType, avatarUrl }: Pick<User, 'avatarType' | 'avatarUrl'>): string | undefined =>
  avatarType === 'custom' ? /\/uploads\/(avatar\/[\w.-]+)/.exec(avatarUrl ?? '')?.[1] : undefined;

function statusOf({ status, awaitingApproval }: User): ArchiveRecord<'member'>['status'] {
  if (status !== 'normal') return status;
  return awaitingApproval ? 'unapproved' : undefined;
}

/** `hasFile` says whether an upload has been written. */
export async function* memberRecords(site: Site, db: Reader, hasFile: (path: string) => boolean): Records {
  for await (const batch of batchesOf(db, users)) {
    const reputations = await loadReputations(
      db,
      batch.map(({ id }) => id),
    );
    const texts = await loadPortableTexts(
      site,
      db,
      batch.map(({ bioId }) => bioId),
    );
    for (const user of batch) {
      const { id, username } = user;
      const avatar = avatarOf(user);
      yield {
        type: 'member',
        id,
        name: user.displayName,
        username,
        email: user.email ?? undefined,
        email_verified: user.verified,
        email_unproven: user.addressUnproven || undefined,
        password: user.passwordHash ?? undefined,
        role: user.role,
        status: statusOf(user),
        suspended_until: momentOf(user.suspendedUntil),
        is_bot: user.botOf !== null || undefined,
        reputation: reputations.get(id),
        bio: (await texts.markdownOf(user.bioId)) || undefined,
        website: user.website || undefined,
        location: user.location || undefined,
        avatar: avatar && hasFile(avatar) ? avatar : undefined,
        created_at: momentOf(user.createdAt),
        last_seen_at: momentOf(user.lastLoginAt),
      };
      if (user.status !== 'deleted') yield { type: 'address', path: profilePath(username), member: id };
    }
  }
}

export async function* groupRecords(db: Reader): Records {
  for (const { id, name, handle, description, joining, provider } of await db.select(
    groups,
    sql`WHERE handle <> '' ORDER BY id`,
  )) {
    const own = sql`WHERE group_id = ${id}`;
    const domains = (await db.select(groupDomains, own)).map(({ domain }) => domain);
    const mapped = (await db.select(groupMappings, own)).map((mapping) => mapping.name);
    yield { type: 'group', id, name, handle, description, joining, domains, provider, provider_groups: mapped };
    for (const { userId, isOwner } of await db.select(groupMembers, sql`${own} ORDER BY user_id`))
      yield { type: 'membership', group: id, member: userId, is_owner: isOwner };
  }
}

export async function* spaceRecords(db: Reader): Records {
  for (const { id: key, name, slug, description, icon, deleted } of await db.select(spaces, sql`ORDER BY id`)) {
    const [id, own] = [spaceName(key), sql`WHERE space_id = ${key}`];
    const grants = (await db.select(spaceGrants, sql`${own} ORDER BY group_id`)).map(({ groupId, level }) => ({
      group: groupName(groupId),
      level,
    }));
    yield { type: 'space', id, name, slug: deleted ? undefined : slug, description, icon, grants };
    if (!deleted) yield { type: 'address', path: spacePath(slug), space: id };
    for (const { userId } of await db.select(spaceChoices, sql`${own} AND choice = 'follow' ORDER BY user_id`))
      yield { type: 'follow', member: userId, space: id };
  }
}
