import { foldText, FORMATS, lengthOf, LIMITS } from '@askloom/sdk/contract';
import type { Tx } from '../../../kernel/database';
import { invalid, Refusal } from '../../../kernel/errors';
import { oneLine } from '../../../kernel/text';
import { ensureOffered, NO_CHOICE, type Site } from '../../1-base/site';
import { findGroupByHandle } from '../groups/model';
import { type User, users } from './model';
import { usernameFor } from './usernames';

/** What is left out stays as it is. */
export interface TypedProfile {
  displayName?: string;
  username?: string;
  avatar?: { type?: User['avatarType'] | ''; custom?: string };
  website?: string;
  location?: string;
}

const LONGEST_AVATAR = 200;

export function nameChange(user: User, typed = ''): Partial<User> {
  const displayName = oneLine(typed);
  if (displayName === '' || displayName === user.displayName) return {};
  if (lengthOf(displayName) < LIMITS.name.min)
    throw invalid('display_name', 'validation.minLength', { limit: LIMITS.name.min });
  return { displayName, displayNameKey: foldText(displayName) };
}

/** A username that stays as it is passes, even if it could not be taken today. */
export async function usernameChange(site: Site, tx: Tx, user: User, typed = ''): Promise<Partial<User>> {
  const username = typed.trim().toLowerCase();
  if (username === '' || username === user.username.toLowerCase()) return {};
  if (!FORMATS.username(username)) {
    throw new Refusal('error.user.username_invalid', {
      field: 'username',
      message: { key: 'validation.format.username' },
    });
  }
  if (usernameFor(username, { forStaff: user.role !== 'user' }) !== username) {
    throw new Refusal('error.user.username_invalid', { field: 'username' });
  }
  await tx.lockName(`username ${username}`);
  if ((await tx.find(users, { username })) || (await findGroupByHandle(tx, username)))
    throw new Refusal('error.user.username_duplicate', { field: 'username' });
  site.outbox.emit(tx, 'member.renamed', { userId: user.id });
  return { username };
}

/** The address of a member's own picture once this choice is saved, or '' if they then show none of their own. */
export function customAvatarAfter(
  { avatarType, avatarUrl }: Pick<User, 'avatarType' | 'avatarUrl'>,
  { type, custom }: TypedProfile['avatar'] = {},
): string {
  if ((type || avatarType) !== 'custom') return '';
  return (type && custom?.trim()) || (avatarUrl ?? '');
}

function avatarChange(user: User, typed: TypedProfile['avatar']): Partial<User> {
  const type = typed?.type;
  if (!type) return {};
  if (type !== 'custom') return { avatarType: type };
  const avatarUrl = customAvatarAfter(user, typed);
  const isUsable = avatarUrl === user.avatarUrl || (FORMATS.link(avatarUrl) && lengthOf(avatarUrl) <= LONGEST_AVATAR);
  if (!avatarUrl || !isUsable) throw invalid('avatar', 'validation.avatar');
  return { avatarType: type, avatarUrl };
}

/** People leave the scheme off. */
function websiteChange(typed?: string): Partial<User> {
  const text = typed?.trim();
  if (!text) return text === undefined ? {} : { website: null };
  const website = /^[^\s:/]+\.[^\s:/]+(\/|$)/.test(text) ? `https://${text}` : text;
  if (!FORMATS.link(website)) throw new Refusal('error.common.invalid_url', { field: 'website' });
  return { website };
}

/** Takes a locked account. A field that the admin has locked is left as it is, without an error. */
export async function changeProfile(
  site: Site,
  tx: Tx,
  user: User,
  typed: TypedProfile,
  more: Partial<User>,
): Promise<void> {
  const locks = site.settings.current.users;
  const changes = {
    ...(locks.allow_update_display_name && nameChange(user, typed.displayName)),
    ...(locks.allow_update_username && (await usernameChange(site, tx, user, typed.username))),
    ...(locks.allow_update_avatar && avatarChange(user, typed.avatar)),
    ...(locks.allow_update_website && websiteChange(typed.website)),
    ...(locks.allow_update_location && typed.location !== undefined && { location: typed.location.trim() }),
    ...more,
  };
  if (Object.keys(changes).length > 0) await tx.update(users, { id: user.id }, changes);
}

export async function changeInterface(site: Site, userId: number, language: string, scheme: string): Promise<void> {
  ensureOffered(site, language);
  const changes = {
    language: language === NO_CHOICE ? null : language,
    colorScheme: (['system', 'light', 'dark'] as const).find((known) => known === scheme) ?? null,
  };
  await site.db.write((tx) => tx.update(users, { id: userId }, changes));
}
