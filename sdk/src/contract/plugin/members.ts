import { Type, type Static } from '@sinclair/typebox';
import { MAX_KEY } from '../ids';
import { OneOf, TextUpTo } from '../shapes/primitives';
import { SPACE_LEVELS } from '../spaces';
import type { Actor } from './subjects';
import { PluginText } from './texts';

const Key = Type.Integer({ minimum: 1, maximum: MAX_KEY });

/** An account that has not been deleted. */
export interface MemberRecord extends Actor {
  /** `inactive` until it is verified and approved. */
  status: 'active' | 'inactive' | 'suspended';
  email: string | null;
  /** Their choice, or else the site's. */
  language: string;
  /** Of their profile. */
  url: string;
  /** Without the built-in groups. */
  groupIds: number[];
}

/** Which members to find. Addresses and usernames are compared without regard to case. */
export const MemberQuery = Type.Object({
  username: Type.Optional(TextUpTo(500)),
  email: Type.Optional(TextUpTo(500)),
  groupId: Type.Optional(Key),
  ids: Type.Optional(Type.Array(Key, { maxItems: 500 })),
  /** Those who have `level` in this space, or a better one. That is `read` by default. */
  spaceId: Type.Optional(Key),
  level: Type.Optional(OneOf(SPACE_LEVELS)),
  /** By id unless this is given. Reputation is highest first. */
  orderBy: Type.Optional(OneOf(['reputation', 'newest'])),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 500 })),
  offset: Type.Optional(Type.Integer({ minimum: 0, maximum: MAX_KEY })),
});
export type MemberQuery = Static<typeof MemberQuery>;

/** A group of members. */
export interface GroupRecord {
  id: number;
  handle: string;
  name: string;
  /** Everyone, members or staff, which nobody can be added to. */
  isBuiltIn: boolean;
}

/** A row for a member's ledger. */
export const ReputationChange = Type.Object({
  userId: Key,
  /** Negative to take reputation away. */
  amount: Type.Integer({ minimum: -1_000_000, maximum: 1_000_000 }),
  /** Shown in their profile's list of reputation. */
  reason: PluginText,
  /** The question or answer that it is for. */
  postId: Type.Optional(Key),
});
export type ReputationChange = Static<typeof ReputationChange>;

/** An entry for members' inboxes, and a mail for those who have chosen that. */
export const Notice = Type.Object({
  /** Members' ids. */
  to: Type.Array(Key, { maxItems: 500 }),
  /** Each gets it in their own language. */
  message: PluginText,
  /** The post that it leads to. Only those who may read that are told. */
  postId: Type.Optional(Key),
  /** Or the page of the site that it leads to, such as `/leaderboard`. */
  path: Type.Optional(Type.String({ pattern: '^/([^/\\\\\\s][^\\s]*)?$', maxLength: 500 })),
  /** Nobody is told twice under one key. */
  key: Type.Optional(TextUpTo(200)),
});
export type Notice = Static<typeof Notice>;
