import { createHash } from 'node:crypto';
import {
  type CurrentUser,
  MAIL_STATUS,
  type ManagedUser,
  ROLE_IDS,
  type SignedInUser,
  type UserBrief,
  type UserCounts,
  type UserProfile,
  type UserStatus,
} from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { escapeHtml } from '../../../kernel/html';
import type { Translate } from '../../../kernel/languages';
import { digest } from '../../../kernel/secrets';
import { chosenLanguage, NO_CHOICE, type Site } from '../../1-base/site';
import { isActive, type User } from './model';
import type { Person, PersonWithBio } from './queries';
import { visitTokenOf } from './visit-cookie';

function statusOf(user: Person): UserStatus {
  return user.status === 'normal' && !isActive(user) ? 'inactive' : user.status;
}

function avatarChoiceOf(
  { settings }: Site,
  { avatarType, avatarUrl, emailKey }: Person,
  all = true,
): CurrentUser['avatar'] {
  const { default_avatar: usual, gravatar_base_url: base } = settings.current.users;
  const type = avatarType ?? (usual === 'gravatar' ? 'gravatar' : 'default');
  return {
    type,
    // Lists need only the one in use, and a hash for every name adds up.
    gravatar:
      emailKey && (all || type === 'gravatar') ? base + createHash('sha256').update(emailKey).digest('hex') : '',
    custom: avatarUrl ?? '',
  };
}

export function aliasOf(userId: number): string {
  return `user${digest(String(userId)).replace(/[\W_]/g, '').slice(0, 6).toLowerCase()}`;
}

/** A deleted account's posts stay, under a name that tells its posts from others' and nothing more. */
export function presentUser(site: Site, person: Person): UserBrief {
  const [id, rank, status] = [String(person.id), person.reputation, statusOf(person)];
  if (person.status === 'deleted') {
    const alias = person.erased ? person.username : aliasOf(person.id);
    return {
      id,
      rank,
      status,
      username: alias,
      display_name: alias,
      avatar: '',
      website: '',
      location: '',
      language: NO_CHOICE,
    };
  }
  const avatar = avatarChoiceOf(site, person, false);
  return {
    id,
    rank,
    status,
    username: person.username,
    display_name: person.displayName,
    avatar: avatar.type === 'default' ? '' : avatar[avatar.type],
    website: person.website ?? '',
    location: person.location ?? '',
    // Others are not told what a member has chosen.
    language: NO_CHOICE,
    is_bot: person.botOf !== null || undefined,
  };
}

type Details = Pick<UserProfile, 'bio' | 'bio_html' | 'created_at' | 'last_login_date'>;

function presentDetails({ bio, centerBio, createdAt, lastLoginAt }: PersonWithBio): Details {
  return {
    bio: bio?.markdown ?? '',
    bio_html: (centerBio ? `<p>${escapeHtml(centerBio)}</p>\n` : '') + (bio?.html ?? ''),
    created_at: unixSeconds(createdAt),
    last_login_date: unixSeconds(lastLoginAt),
  };
}

export function presentProfile(site: Site, person: PersonWithBio, t: Translate): Omit<UserProfile, keyof UserCounts> {
  const status = statusOf(person);
  return {
    ...presentUser(site, person),
    ...presentDetails(person),
    status_msg: status === 'normal' ? undefined : t(`profile.status.${status}`),
  };
}

export function presentSignedInUser(
  site: Site,
  person: PersonWithBio,
  token: string,
  counts: UserCounts,
): SignedInUser {
  return {
    ...presentUser(site, person),
    ...presentDetails(person),
    ...counts,
    e_mail: person.email ?? '',
    access_token: token,
    visit_token: token && visitTokenOf(token),
    role_id: ROLE_IDS[person.role],
    is_admin: person.role === 'admin',
    mail_status: person.verified ? MAIL_STATUS.verified : MAIL_STATUS.unverified,
    suspended_until: unixSeconds(person.suspendedUntil),
    awaiting_approval: person.awaitingApproval,
    deletes_at: unixSeconds(person.deletesAt) || undefined,
    language: chosenLanguage(site, person, NO_CHOICE),
    color_scheme: person.colorScheme ?? 'default',
    have_password: person.passwordHash !== null,
  };
}

export function presentCurrentUser(site: Site, person: PersonWithBio, token: string, counts: UserCounts): CurrentUser {
  const avatar = avatarChoiceOf(site, person);
  // The wire format has room for an address of 200 characters here, and a provider's may be longer.
  const custom = avatar.custom.length > 200 ? '' : avatar.custom;
  return {
    ...presentSignedInUser(site, person, token, counts),
    avatar: { ...avatar, custom },
    avatar_url: presentUser(site, person).avatar,
  };
}

export function presentManagedUser(site: Site, person: Person, hasSecondFactor: boolean, t: Translate): ManagedUser {
  const since = (status: User['status']): number =>
    unixSeconds(person.status === status ? person.statusChangedAt : null);
  return {
    user_id: String(person.id),
    username: person.username,
    display_name: person.displayName,
    avatar: presentUser(site, person).avatar,
    e_mail: person.email ?? '',
    rank: person.reputation,
    status: statusOf(person),
    role_id: ROLE_IDS[person.role],
    has_second_factor: hasSecondFactor,
    role_name: t(`role.${person.role}.name`),
    created_at: unixSeconds(person.createdAt),
    suspended_at: since('suspended'),
    suspended_until: unixSeconds(person.suspendedUntil),
    deleted_at: since('deleted'),
    deletes_at: unixSeconds(person.deletesAt) || undefined,
    is_erased: person.erased || undefined,
    merged_into: person.mergedInto ? String(person.mergedInto) : undefined,
    is_bot: person.botOf !== null || undefined,
  };
}
