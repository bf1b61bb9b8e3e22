import { MAIL_STATUS, ROLE_IDS } from '@askloom/sdk/contract';
import type { CurrentUser, ManagedUser, SignedInUser, UserBrief, UserProfile, UserStatus } from '@askloom/sdk/contract';
import { unixSeconds } from '../../kernel/clock';
import type { Translate } from '../../kernel/languages';
import { digest } from '../../kernel/secrets';
import type { User } from './model';
import type { Person } from './queries';

function statusOf({ status, verified }: User): UserStatus {
  return status === 'normal' && !verified ? 'inactive' : status;
}

/** A deleted account's posts stay, under a name that tells its posts from others' and nothing more. */
export function presentUser(person: Person): UserBrief {
  const alias =
    person.status === 'deleted'
      ? `user${digest(String(person.id)).replace(/[\W_]/g, '').slice(0, 6).toLowerCase()}`
      : undefined;
  return {
    id: String(person.id),
    username: alias ?? person.username,
    display_name: alias ?? person.displayName,
    rank: person.reputation,
    status: statusOf(person),
    avatar: '',
    website: '',
    location: '',
  };
}

type Details = Pick<UserProfile, 'bio' | 'bio_html' | 'created_at' | 'last_login_date'>;

function presentDetails({ createdAt, lastLoginAt }: Person): Details {
  return { bio: '', bio_html: '', created_at: unixSeconds(createdAt), last_login_date: unixSeconds(lastLoginAt) };
}

export function presentProfile(person: Person, t: Translate): Omit<UserProfile, 'question_count' | 'answer_count'> {
  const status = statusOf(person);
  return {
    ...presentUser(person),
    ...presentDetails(person),
    status_msg: status === 'normal' ? undefined : t(`profile.status.${status}`),
  };
}

export function presentSignedInUser(person: Person, token: string): SignedInUser {
  return {
    ...presentUser(person),
    e_mail: person.email ?? '',
    access_token: token,
    role_id: ROLE_IDS[person.role],
    is_admin: person.role === 'admin',
    mail_status: person.verified ? MAIL_STATUS.verified : MAIL_STATUS.unverified,
    language: 'Default',
    color_scheme: 'default',
    have_password: person.passwordHash !== null,
    ...presentDetails(person),
  };
}

export function presentCurrentUser(person: Person, token: string): CurrentUser {
  return { ...presentSignedInUser(person, token), avatar: { type: 'default', gravatar: '', custom: '' } };
}

export function presentManagedUser(person: Person, t: Translate): ManagedUser {
  const since = (status: User['status']): number =>
    unixSeconds(person.status === status ? person.statusChangedAt : null);
  return {
    user_id: String(person.id),
    username: person.username,
    display_name: person.displayName,
    avatar: '',
    e_mail: person.email ?? '',
    rank: person.reputation,
    status: statusOf(person),
    role_id: ROLE_IDS[person.role],
    role_name: t(`role.${person.role}.name`),
    created_at: unixSeconds(person.createdAt),
    suspended_at: since('suspended'),
    deleted_at: since('deleted'),
  };
}
