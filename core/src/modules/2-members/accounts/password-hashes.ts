import { createHash, pbkdf2, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { verify } from '@node-rs/argon2';

type Check = (password: string) => Promise<boolean>;

/** Anyone can try to log in, so a stored hash may ask for no more than a second or two of work, and 256 MB. */
const MOST = {
  argon2Kib: 262_144,
  argon2KibPasses: 2_097_152,
  argon2Lanes: 16,
  bcryptCost: 14,
  pbkdf2Count: 2_000_000,
};

const isWithin = (value: number, min: number, max: number): boolean => value >= min && value <= max;

/** Standard Base64, with or without its padding. */
function bytesOf(text: string | undefined, min: number, max: number): Buffer | undefined {
  const bytes = Buffer.from(text ?? '', 'base64');
  const padded = bytes.toString('base64');
  const isExact = text === padded || text === padded.replace(/=+$/, '');
  return isExact && isWithin(bytes.length, min, max) ? bytes : undefined;
}

function argon2(stored: string): Check | undefined {
  const match = /^(\$argon2(?:id|i|d)(?:\$v=(?:16|19))?\$m=([1-9]\d*),t=([1-9]\d*),p=([1-9]\d*))\$([^$]+)\$([^$]+)$/;
  const [, head, kib, passes, lanes, salt, hash] = match.exec(stored) ?? [];
  const isBounded =
    isWithin(Number(kib), 8 * Number(lanes), MOST.argon2Kib) &&
    Number(kib) * Number(passes) <= MOST.argon2KibPasses &&
    Number(lanes) <= MOST.argon2Lanes;
  if (!isBounded || !bytesOf(salt, 8, 48) || !bytesOf(hash, 16, 64)) return undefined;
  // The library takes no padding.
  return (password) => verify([head, salt, hash].join('$').replace(/=+(?=\$|$)/g, ''), password);
}

function bcrypt(stored: string): Check | undefined {
  const [, cost] = /^\$2[aby]\$(\d\d)\$[./A-Za-z\d]{53}$/.exec(stored) ?? [];
  if (!isWithin(Number(cost), 4, MOST.bcryptCost)) return undefined;
  return async (password) => (await import('bcryptjs')).compare(password, stored);
}

function pbkdf2Sha256(stored: string): Check | undefined {
  const [, count, ...parts] = /^\$pbkdf2-sha256\$i=(\d+)(?:,l=32)?\$([^$]+)\$([^$]+)$/.exec(stored) ?? [];
  const [salt, hash] = [bytesOf(parts[0], 1, 256), bytesOf(parts[1], 32, 32)];
  if (!salt || !hash || !isWithin(Number(count), 1, MOST.pbkdf2Count)) return undefined;
  return async (password) =>
    timingSafeEqual(await promisify(pbkdf2)(password, salt, Number(count), hash.length, 'sha256'), hash);
}

function saltedSha1(stored: string): Check | undefined {
  const [, ...parts] = /^\$sha1\$([^$]*)\$([^$]*)\$([^$]+)$/.exec(stored) ?? [];
  const [before, after, hash] = [bytesOf(parts[0], 0, 256), bytesOf(parts[1], 0, 256), bytesOf(parts[2], 20, 20)];
  if (!before || !after || !hash) return undefined;
  return (password) =>
    Promise.resolve(timingSafeEqual(createHash('sha1').update(before).update(password).update(after).digest(), hash));
}

/** What compares a password with a stored hash, the site's own or an imported one. */
export function checkFor(stored: string): Check | undefined {
  return argon2(stored) ?? bcrypt(stored) ?? pbkdf2Sha256(stored) ?? saltedSha1(stored);
}

/** Whether an import may store this hash: a login can check it, at a bounded cost. */
export const isKnownHash = (stored: string): boolean => checkFor(stored) !== undefined;
