import type { Role, TokenScope } from '@askloom/sdk/contract';
import { column, defineTable, type RowOf, sql } from '../../../kernel/database';

export const users = defineTable('users', {
  id: column.generatedKey,
  username: column.text,
  displayName: column.text,
  /** Folded, for searching and sorting. */
  displayNameKey: column.text,
  /** As its owner wrote it. A deleted account has none, which frees the address. */
  email: column.nullable(column.text),
  emailKey: column.nullable(column.text),
  passwordHash: column.nullable(column.text),
  role: column.word<Role>(),
  status: column.word<'normal' | 'suspended' | 'deleted'>(),
  verified: column.flag,
  /** It counts as verified only because the site asked for no proof. Such an address opens no group. */
  addressUnproven: column.flag,
  awaitingApproval: column.flag,
  createdAt: column.time,
  statusChangedAt: column.time,
  /** Set while it is suspended for a time. */
  suspendedUntil: column.nullable(column.time),
  lastLoginAt: column.nullable(column.time),
  /** A post. */
  bioId: column.nullable(column.integer),
  website: column.nullable(column.text),
  location: column.nullable(column.text),
  /** This and the next two follow the site's setting until the member has chosen. */
  avatarType: column.nullable(column.word<'default' | 'gravatar' | 'custom'>()),
  language: column.nullable(column.text),
  colorScheme: column.nullable(column.word<'system' | 'light' | 'dark'>()),
  avatarUrl: column.nullable(column.text),
  /** From the user center. The links are JSON. */
  centerBio: column.nullable(column.text),
  centerLinks: column.nullable(column.text),
  /** Set while the deletion that its owner has asked for can still be cancelled. */
  deletesAt: column.nullable(column.time),
  /** It is deleted, and nothing says any more whose it was. */
  erased: column.flag,
  /** It is deleted, and all that it had is now this account's. */
  mergedInto: column.nullable(column.integer),
  /** The slug of the plugin whose account it is. */
  botOf: column.nullable(column.text),
});

export type User = RowOf<typeof users>;

export const sessions = defineTable('sessions', {
  tokenHash: column.text,
  visitHash: column.nullable(column.text),
  userId: column.integer,
  /** It waits for a second factor, and opens nothing else. Whatever ends a member's logins ends these too. */
  pending: column.flag,
  /** It was made with one. */
  secondFactor: column.flag,
  /** The provider that it came through, and that provider's name for its own session. */
  provider: column.nullable(column.text),
  providerSession: column.nullable(column.text),
  ip: column.nullable(column.text),
  userAgent: column.nullable(column.text),
  createdAt: column.time,
  usedAt: column.time,
});

export type Session = RowOf<typeof sessions>;

export const apiTokens = defineTable('api_tokens', {
  id: column.generatedKey,
  userId: column.integer,
  name: column.text,
  scope: column.word<TokenScope>(),
  tokenHash: column.text,
  createdAt: column.time,
  expiresAt: column.nullable(column.time),
  usedAt: column.nullable(column.time),
});

export type Purpose = 'activation' | 'binding' | 'reset' | 'welcome' | 'address';

/** An account has at most one for each purpose, so only the newest link of a kind works. */
export const codes = defineTable('codes', {
  id: column.generatedKey,
  userId: column.integer,
  purpose: column.word<Purpose>(),
  secretHash: column.text,
  /** JSON. */
  payload: column.nullable(column.text),
  expiresAt: column.time,
});

export type Code = RowOf<typeof codes>;

/** Who an account's owner is to a connector plugin. A row outlasts a deleted account, whom a user center must not bring back. */
export const identities = defineTable('identities', {
  provider: column.text,
  externalId: column.text,
  userId: column.integer,
});

export const providerGroups = defineTable('provider_groups', {
  userId: column.integer,
  provider: column.text,
  nameKey: column.text,
});

/** The form in which addresses are compared. */
export function emailKey(email: string): string {
  return email.trim().toLowerCase();
}

/** Whether an account can take part. */
export function isActive({
  status,
  verified,
  awaitingApproval,
}: Pick<User, 'status' | 'verified' | 'awaitingApproval'>): boolean {
  return status === 'normal' && verified && !awaitingApproval;
}

/** The same, as a condition on `users`. */
export const activeUser = sql`users.status = 'normal' AND verified AND NOT awaiting_approval`;

/** A condition on `users`: it is a person's account, and not a plugin's. */
export const notBot = sql`users.bot_of IS NULL`;

/** A condition on `users`: a person's account, such as an imported one, that has no address. */
export const lacksAddress = sql`users.email_key IS NULL AND users.status <> 'deleted' AND ${notBot}`;
