import { FORMATS, LIMITS } from '@askloom/sdk/contract';
import { isIn, sql } from '../../../kernel/database';
import { oneLine } from '../../../kernel/text';
import { addressOf } from '../../../modules/1-base/site';
import { isKnownHash, nameIn, type User, usernameFor, users } from '../../../modules/2-members/accounts';
import { type ImportBatch, importedBot, type ImportedMember } from '../batch';
import type { Report } from '../report';
import { escapeText } from '../to-markdown';
import { timeOf } from './read-records';
import { type Context, loadSurroundings } from './surroundings';
import { MADE_UP, type Staged } from './tables';

type Member = Staged<'member'>;

const isVerified = (member: Member): boolean => member.email_verified !== false || !member.entry.email;

/** Of several with one address, the first who has verified it keeps it. Returns the ids of those who do. */
function holdersAmong({ staging }: Context, members: Member[]): Promise<number[]> {
  return staging.db.values(
    sql`SELECT id FROM (
      SELECT id, row_number() OVER (PARTITION BY email ORDER BY data ->> 'email_verified' IS 0, data ->> 'email_unproven' IS 1, id) AS place FROM entries
      WHERE email <> '' AND email ${isIn(members.map(({ entry }) => entry.email))}) WHERE place = 1`,
  );
}

/** Both must have proved the address. Otherwise anyone could sign up with a colleague's, and wait for their groups. */
const isSamePerson = (member: Member, user: User): boolean =>
  isVerified(member) &&
  !member.email_unproven &&
  !member.is_bot &&
  user.verified &&
  (!user.addressUnproven || user.role !== 'user');

function accountOf(
  member: Member,
  id: number,
  hasAddress: boolean,
  now: number,
  report: Report,
): Partial<ImportedMember> {
  const { email, password, role = 'user', status = 'active' } = member;
  if (status === 'deleted') return { status };
  if (member.is_bot) return { botOf: importedBot(id) };
  const passwordHash = password && isKnownHash(password) ? password : null;
  if (password && !passwordHash) report.leaveOut('passwords in a form that cannot be checked');
  if (email && !member.entry.email) report.leaveOut('addresses that are not valid');
  if (passwordHash && hasAddress) report.count('passwords');
  if (role !== 'user') report.count(`${role}s among the members`);
  const until = timeOf(member.suspended_until);
  const isSuspended = status === 'suspended' && (!until || until > now);
  return {
    role,
    status: isSuspended ? 'suspended' : 'normal',
    suspendedUntil: (isSuspended && until) || null,
    awaitingApproval: status === 'unapproved',
    // Whoever is later given an address must not inherit a password that a stranger chose.
    ...(hasAddress && {
      email: email?.trim(),
      verified: isVerified(member),
      addressUnproven: member.email_unproven,
      passwordHash,
    }),
  };
}

function profileOf(
  { name, username = '', website = '', location = '' }: Member,
  id: number,
  report: Report,
): Pick<ImportedMember, 'username' | 'displayName' | 'website' | 'location'> {
  const displayName = nameIn({ displayName: name }) || nameIn({ displayName: username }) || `user${id}`;
  if (oneLine(name).length > displayName.length)
    report.fit(`names over ${LIMITS.name.max} characters, shortened and repeated in the bio`);
  const link = /^[\w-]+(\.[\w-]+)+(\/|$)/.test(website) ? `https://${website}` : website;
  return {
    username: usernameFor(username || displayName, { forStaff: true }) ?? usernameFor(displayName) ?? `user${id}`,
    displayName,
    website: FORMATS.link(link) && link.length <= LIMITS.website.max ? link : null,
    location: Array.from(location).slice(0, LIMITS.location.max).join(''),
  };
}

export async function packMembers(context: Context, members: Member[], batch: ImportBatch): Promise<void> {
  const { site, staging, places } = context;
  const { report } = batch;
  const names = members.map(({ entry }) => entry.name);
  const [keyOf, around, holders] = await Promise.all([
    places.members(names),
    loadSurroundings(context, members),
    holdersAmong(context, members),
  ]);
  const avatarOf = await places.uploads(
    'avatar',
    members.flatMap(({ avatar }) => (avatar === undefined ? [] : String(avatar))),
  );
  const here = await site.db.select(
    users,
    sql`WHERE email_key ${isIn(members.map(({ entry }) => entry.email).filter(Boolean))}`,
  );
  const joined = new Map<string, number>();

  for (const member of members) {
    const { name, email, createdAt } = member.entry;
    const user = here.find(({ emailKey }) => emailKey === email);
    const isHolder = holders.includes(member.entry.id);
    if (user && isHolder && isSamePerson(member, user)) {
      joined.set(name, user.id);
      report.count('members');
      report.fit('members who have an account here already, which gets their posts and stays as it is');
      continue;
    }
    if (email && (user || !isHolder)) report.fit('members whose address another account has, imported without it');
    const id = keyOf(name) as number;
    const isDeleted = member.status === 'deleted';
    const profile = profileOf(isDeleted ? { ...member, website: '', location: '' } : member, id, report);
    const avatar = isDeleted ? undefined : avatarOf(member.avatar);
    const account = accountOf(member, id, isHolder && !user, site.clock(), report);
    const fullName = oneLine(member.name).length > profile.displayName.length ? escapeText(member.name) : '';
    batch.members.push({
      id,
      ...profile,
      role: 'user',
      status: 'normal',
      // Without an address or a password, nobody can log in to it.
      verified: true,
      ...account,
      ...(avatar && { avatarType: 'custom', avatarUrl: addressOf(site, `/uploads/${avatar}`) }),
      createdAt: createdAt || site.clock(),
      lastLoginAt: timeOf(member.last_seen_at) || null,
      bio: isDeleted ? '' : [fullName, await around.rewrite(member.bio ?? '')].filter(Boolean).join('\n\n'),
      openingBalance: account.verified === false ? 0 : 1,
    });
    if (account.awaitingApproval)
      batch.add('reviewItems', {
        queue: 'queued_user',
        userId: id,
        note: '',
        outcome: 'waiting',
        createdAt: createdAt || site.clock(),
      });
    report.count(name.startsWith(MADE_UP) ? 'guests, as accounts that nobody can log in to' : 'members');
  }

  const owned = await staging.db.query<{ name: string; parent: string }>(
    sql`SELECT name, parent FROM entries WHERE parent <> '' AND parent ${isIn(names)} AND +type = 'file'`,
  );
  const pathOf = await places.uploads(
    'file',
    owned.map(({ name }) => name),
  );
  const owners = [
    ...owned.map(({ name, parent }) => ({ stored: pathOf(name), owner: parent })),
    ...members.map(({ avatar, entry }) => ({ stored: avatarOf(avatar), owner: entry.name })),
  ];
  batch.after.push(async (tx) => {
    await places.keep(tx, 'member', [...joined]);
    for (const { stored, owner } of owners)
      if (stored)
        await tx.query(
          sql`UPDATE uploads SET user_id = ${joined.get(owner) ?? keyOf(owner) ?? null} WHERE path = ${stored}`,
        );
  });
}
