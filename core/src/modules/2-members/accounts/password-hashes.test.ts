// SQLite only: no database
import { hashSync as argon2 } from '@node-rs/argon2';
import { hashSync as bcrypt } from 'bcryptjs';
import { checkFor, isKnownHash } from './password-hashes';

const text = (value: string): string => Buffer.from(value).toString('base64');
const hex = (value: string): string => Buffer.from(value, 'hex').toString('base64');
const unpadded = (stored: string): string => stored.replace(/=+(?=\$|$)/g, '');

const PASSWORD = 'askloom-sample';
const SALT = text('0123456789abcdef0123456789abcdef');
const SHA1 = `$sha1$${text('01234567')}$${text('89abcdef')}$${hex('13f855f1e4dcd3d62ef033090913a499eee6cf5f')}`;
const PBKDF2 = `$pbkdf2-sha256$i=64000$${SALT}$${hex('3fee60caa69e2339d98ab3d88872883407324d57f91c6108e7aff8ee5648416b')}`;
const ARGON2 = argon2(PASSWORD, { memoryCost: 64, timeCost: 1 });
const BCRYPT = bcrypt(PASSWORD, 4).replace('$2b$', () => '$2y$');

test.each([SHA1, unpadded(SHA1), PBKDF2, unpadded(PBKDF2.replace('64000', '64000,l=32'))])(
  '%s takes its password and no other',
  async (stored) => {
    expect(await checkFor(stored)?.(PASSWORD)).toBe(true);
    expect(await checkFor(stored)?.(`${PASSWORD} `)).toBe(false);
  },
);

test("so do PHP's bcrypt, and Argon2 with or without padding", async () => {
  for (const stored of [BCRYPT, ARGON2, `${ARGON2}=`]) {
    expect(await checkFor(stored)?.(PASSWORD)).toBe(true);
    expect(await checkFor(stored)?.('askloom-sampl')).toBe(false);
  }
});

test('a hash that is malformed, or would cost too much, is not known', () => {
  const unknown = [
    '',
    PASSWORD,
    SHA1.slice(0, -5),
    SHA1.replace('MDEy', 'MD!y'),
    PBKDF2.replace('64000', '0'),
    PBKDF2.replace('64000', '2000001'),
    PBKDF2.replace('64000', '64000,l=64'),
    BCRYPT.replace('$04', () => '$15'),
    BCRYPT.replace('$04', () => '$03'),
    ARGON2.replace('m=64', 'm=4000000'),
    ARGON2.replace('t=1', 't=1000000'),
    ARGON2.replace('p=1', 'p=9'),
  ];
  expect(unknown.filter(isKnownHash)).toEqual([]);
  expect(isKnownHash(PBKDF2.replace('64000', '600000'))).toBe(true);
});
