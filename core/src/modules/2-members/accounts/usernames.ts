import { randomBytes } from 'node:crypto';
import { LIMITS } from '@askloom/sdk/contract';
import { transliterate } from 'transliteration';

/** The pages under `/users/`, which a profile with the same name could never be reached past. */
const PAGES =
  `account-activation account-inactive account-recovery account-suspended auth-landing change-email confirm-email
  confirm-new-email login logout notifications password-reset register settings unsubscribe`.split(/\s+/);

/** Names that would let a member pass for the site itself. Staff may have them. `me` means oneself in a search. */
const OFFICIAL = `abuse admin administrator anonymous api askloom everyone help me mod moderator noreply official
  owner postmaster root security staff support system webmaster www`.split(/\s+/);

export function randomHex(digits: number): string {
  return randomBytes(digits / 2).toString('hex');
}

/** The username that a name in any script leads to, or undefined when that is unusable or reserved. */
export function usernameFor(displayName: string, { forStaff = false } = {}): string | undefined {
  const username = transliterate(displayName)
    .toLowerCase()
    .replace(/[^a-z0-9._\s-]/g, '')
    .trim()
    .replace(/\s+/g, '-')
    .slice(0, LIMITS.name.max);
  const reserved = PAGES.includes(username) || (!forStaff && OFFICIAL.includes(username));
  return username.length >= LIMITS.name.min && /[a-z0-9]/.test(username) && !reserved ? username : undefined;
}

/** The username of the first, second or later member of one name: `ann`, `ann-2`. */
export function numbered(username: string, number: number): string {
  const suffix = number > 1 ? `-${number}` : '';
  return username.slice(0, LIMITS.name.max - suffix.length) + suffix;
}

/** The same, except that a name which has no usable Latin form gets a random one. */
export function usernameForAnyScript(displayName: string, options?: { forStaff?: boolean }): string | undefined {
  const latin = transliterate(displayName).replace(/[^a-z0-9]/gi, '');
  const hasNoLatinForm = latin.length < LIMITS.name.min && /[^\P{L}a-zA-Z]/u.test(displayName);
  return hasNoLatinForm ? randomHex(12) : usernameFor(displayName, options);
}

/** Another try for a username that is taken. */
export function variantOf(username: string): string {
  return username.slice(0, LIMITS.name.max - 4) + randomHex(4);
}
