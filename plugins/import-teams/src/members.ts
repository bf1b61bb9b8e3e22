import type { ArchiveRecord } from '@askloom/sdk/server';
import type { TeamsExport } from './export';
import type { Row } from './row';
import { COMMUNITY, mentionsOf, type Survey } from './survey';

const ROLES = new Map<string, ArchiveRecord<'member'>['role']>([
  ['registered', 'user'],
  ['unregistered', 'user'],
  ['mod', 'moderator'],
  ['moderator', 'moderator'],
  ['admin', 'admin'],
  ['administrator', 'admin'],
]);

/** Someone whom users.json lacks is a guest, under the name that the entry has for them. */
export function authorOf(
  { userIds }: Survey,
  id: number | undefined,
  name: string | undefined,
): Pick<ArchiveRecord<'comment'>, 'author' | 'author_name'> {
  if (id && userIds.has(id)) return { author: id };
  return { author_name: name ?? (id ? `User${id}` : 'Former member') };
}

function roleOf({ findings }: TeamsExport, user: Row): ArchiveRecord<'member'>['role'] {
  const role = ROLES.get(user.word('userTypeId') ?? 'registered');
  if (!role) findings.list('Members of unknown types are ordinary members', user.text('userTypeId') ?? '');
  return role;
}

export async function* members(
  data: TeamsExport,
  { links, mentioned, bearers, userIds }: Survey,
): AsyncGenerator<ArchiveRecord> {
  const addresses = new Map<number | undefined, string | undefined>();
  for await (const account of data.rows('accounts'))
    if (account.id('accountId') && account.has('verifiedEmail'))
      addresses.set(account.id('accountId'), account.text('verifiedEmail')?.trim());

  let hasCommunity = false;
  for await (const [id, user] of data.identified('users')) {
    const [isBot, email] = [id < 0, addresses.get(user.id('accountId'))];
    const avatar = links.read(user.text('profileImageUrl'));
    hasCommunity ||= id === COMMUNITY;
    if (!avatar && user.has('profileImageUrl')) data.findings.skip('avatars, which the export only links to');
    if (!email && !isBot)
      data.findings.skip('addresses of members, which the export lacks. Give them under Admin > Users');
    yield {
      type: 'member',
      id,
      name: user.text('realName') ?? user.text('displayName') ?? `User${id}`,
      // Teams has no usernames. One that a text uses is kept, unless it could mean a namesake.
      username: mentionsOf(user).find((name) => mentioned.has(name) && bearers.get(name) === 1),
      ...(isBot ? { is_bot: true } : { email, role: roleOf(data, user) }),
      reputation: user.integer('reputation'),
      bio: user.text('title'),
      format: 'text',
      location: user.text('location'),
      avatar,
      created_at: user.time('creationDate'),
      last_seen_at: user.time('lastAccessDate') ?? user.time('lastLoginDate'),
    };
    yield { type: 'address', path: `/users/${id}`, member: id };
  }
  if (!hasCommunity && userIds.has(COMMUNITY)) yield { type: 'member', id: COMMUNITY, name: 'Community', is_bot: true };
}
