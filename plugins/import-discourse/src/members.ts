import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Forum, Survey, User } from './forum';
import { momentOf, type Row } from './row';

const OLD_ALGORITHM = '$pbkdf2-sha256$i=64000,l=32$';

const base64 = (bytes: Buffer): string => bytes.toString('base64').replace(/=+$/, '');

function passwordOf(row: Row, saltColumn: string): string | undefined {
  const [hash, salt] = [row.text('password_hash'), row.text(saltColumn)];
  const count = /^\$pbkdf2-sha256\$i=(\d+)/.exec(row.text('password_algorithm') || OLD_ALGORITHM)?.[1];
  if (!count || !salt || !/^[\da-f]{64}$/i.test(hash)) return undefined;
  // The salt is hex too, but Discourse hashes it as text.
  return ['', 'pbkdf2-sha256', `i=${count}`, base64(Buffer.from(salt)), base64(Buffer.from(hash, 'hex'))].join('$');
}

const noteSecondFactor: Survey[string] = (row, forum) =>
  row.is('enabled') && forum.withSecondFactor.add(row.number('user_id'));

export const memberSurvey: Survey = {
  users: (row, { users }) =>
    users.set(row.number('id'), {
      id: row.number('id'),
      username: row.text('username'),
      name: row.text('name').trim(),
      role: row.is('admin') ? 'admin' : row.is('moderator') ? 'moderator' : 'user',
      isActive: row.is('active'),
      isApproved: row.is('approved'),
      isStaged: row.is('staged'),
      email: row.text('email'),
      password: passwordOf(row, 'salt'),
      barredUntil: Math.max(row.time('suspended_till') ?? 0, row.time('silenced_till') ?? 0),
      avatar: row.number('uploaded_avatar_id'),
      createdAt: row.time('created_at'),
      seenAt: row.time('last_seen_at'),
    }),
  user_emails: (row, { emails }) => row.is('primary') && emails.set(row.number('user_id'), row.text('email')),
  user_passwords(row, { passwords }) {
    const id = row.number('user_id');
    passwords.set(id, row.has('password_expired_at') ? passwords.get(id) : passwordOf(row, 'password_salt'));
  },
  user_options: (row, { hiddenProfiles }) =>
    (row.is('hide_profile') || row.is('hide_profile_and_presence')) && hiddenProfiles.add(row.number('user_id')),
  user_second_factors: noteSecondFactor,
  user_security_keys: noteSecondFactor,
};

/** A password that the old site no longer took may belong to someone who has left since. */
export const tookPasswords = ({ settings }: Forum): boolean =>
  settings.get('enable_local_logins') !== 'f' &&
  !['enable_discourse_connect', 'enable_sso'].some((name) => settings.get(name) === 't');

/** Incoming mail makes a staged account, so one without a public post is known only from private messages. */
export function dropUnseenStaged(forum: Forum): void {
  const authors = new Set<number>();
  for (const post of forum.posts.values()) if (post.kind) authors.add(post.author);
  for (const { id, isStaged } of forum.users.values()) {
    if (!isStaged || authors.has(id)) continue;
    forum.users.delete(id);
    forum.skip('staged accounts that have no imported post');
  }
}

export function memberMaker(forum: Forum): (user: User) => ArchiveRecord<'member'> {
  // It stands in for today, on which the records must not depend.
  let lastActivity = 0;
  for (const { seenAt = 0, createdAt = 0 } of forum.users.values()) {
    lastActivity = Math.max(lastActivity, seenAt, createdAt);
  }
  const keepsPasswords = tookPasswords(forum);

  function accountOf(user: User): Partial<ArchiveRecord<'member'>> {
    const password = forum.passwords.has(user.id) ? forum.passwords.get(user.id) : user.password;
    const needsApproval = forum.settings.get('must_approve_users') === 't' && user.role === 'user';
    const isWaiting = user.isStaged || (needsApproval && !user.isApproved);
    const isBarred = !isWaiting && user.barredUntil > lastActivity;
    return {
      email: (forum.emails.get(user.id) ?? user.email) || undefined,
      email_verified: user.isActive && !user.isStaged,
      password: keepsPasswords && !user.isStaged ? password : undefined,
      role: user.role,
      status: isWaiting ? 'unapproved' : isBarred ? 'suspended' : 'active',
      suspended_until: isBarred ? momentOf(user.barredUntil) : undefined,
    };
  }

  return (user) => ({
    type: 'member',
    id: user.id,
    name: (forum.settings.get('enable_names') !== 'f' && user.name) || user.username,
    username: user.username,
    created_at: momentOf(user.createdAt),
    last_seen_at: forum.hiddenProfiles.has(user.id) ? undefined : momentOf(user.seenAt),
    ...(user.id < 1 ? { is_bot: true } : accountOf(user)),
  });
}
