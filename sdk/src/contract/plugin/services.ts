import { Type, type Static, type TSchema } from '@sinclair/typebox';
import { MAX_KEY } from '../ids';
import { OneOf, TextUpTo } from '../shapes/primitives';
import type { LocalIdentity } from './hooks';
import type { Permission } from './manifest';

/** A question or an answer. The two share one series of ids. */
export interface PostDocument {
  id: number;
  type: 'question' | 'answer';
  questionId: number;
  /** Empty for an answer. */
  title: string;
  markdown: string;
}

export const Statement = Type.Object({
  /** One statement, with `$1`, `$2`… where the values go, on either database. */
  text: TextUpTo(100_000),
  values: Type.Optional(
    Type.Array(Type.Union([Type.String(), Type.Number(), Type.Boolean(), Type.Null()]), { maxItems: 10_000 }),
  ),
});
export type Statement = Static<typeof Statement>;

const Key = Type.Integer({ minimum: 0, maximum: MAX_KEY });

/** What a server half can ask of the host, with the permission that each request needs. */
export const SERVICES = {
  log: {
    input: Type.Object({ level: OneOf(['debug', 'info', 'warn', 'error']), message: Type.String() }),
  },
  'jobs.enqueue': {
    input: Type.Object({ payload: Type.Unknown() }),
  },
  'content.getPosts': {
    permission: 'content',
    input: Type.Object({ ids: Type.Array(Key, { maxItems: 500 }) }),
  },
  'content.listPosts': {
    permission: 'content',
    input: Type.Object({ after: Key, limit: Type.Integer({ minimum: 1, maximum: 500 }) }),
  },
  'passwords.verify': {
    permission: 'passwords',
    input: Type.Object({ email: TextUpTo(4096), password: TextUpTo(4096) }),
  },
  'sql.read': {
    permission: 'sql',
    input: Statement,
  },
  'sql.write': {
    permission: 'sql',
    input: Type.Object({ statements: Type.Array(Statement, { maxItems: 2000 }) }),
  },
} satisfies Record<string, { permission?: Permission; input: TSchema }>;

export type ServiceName = keyof typeof SERVICES;

export type ServiceInput<Name extends ServiceName> = Static<(typeof SERVICES)[Name]['input']>;

export interface ServiceResults {
  log: null;
  'jobs.enqueue': null;
  'content.getPosts': PostDocument[];
  'content.listPosts': PostDocument[];
  'passwords.verify': LocalIdentity | null;
  'sql.read': Record<string, unknown>[];
  'sql.write': null;
}
