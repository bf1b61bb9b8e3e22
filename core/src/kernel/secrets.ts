import { createHash, randomBytes } from 'node:crypto';

/** 256 random bits that are safe in an address. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** What is stored in place of a secret. Secrets are random, so a fast hash without a salt is enough. */
export function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}
