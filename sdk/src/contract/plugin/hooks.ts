import { Type, type Static } from '@sinclair/typebox';
import type { SiteEvent } from '../events';
import { MAX_KEY } from '../ids';
import { Email, Nullable, Text, TextUpTo } from '../shapes/primitives';

/** The most ids that a search plugin may return. */
export const SEARCH_LIMIT = 2000;

/** The words of a search. The core applies the operators and visibility to the ids that come back. */
export interface SearchQuery {
  words: string[];
  phrases: string[];
  /** Whether a post needs all the words and phrases, or any one. */
  match: 'all' | 'any';
  limit: number;
}

const Key = Type.Integer({ minimum: 1, maximum: MAX_KEY });

/** One of the site's own accounts. Only a connector with the `passwords` permission may name one. */
export const LocalIdentity = Type.Object({ userId: Key });
export type LocalIdentity = Static<typeof LocalIdentity>;

/** A person as an outside provider knows them. */
export const ExternalIdentity = Type.Object({
  externalId: Text({ min: 1, max: 128 }),
  displayName: Type.Optional(TextUpTo(1000)),
  email: Type.Optional(Email),
  /** Only a verified address may join or create an account. */
  emailVerified: Type.Optional(Type.Boolean()),
});
export type ExternalIdentity = Static<typeof ExternalIdentity>;

export type Identity = LocalIdentity | ExternalIdentity;

const Html = TextUpTo(4_000_000);

/** What the host passes to each function of a server half. */
export interface HookInputs {
  'render.parse': string;
  'render.transform': string;
  'search.query': SearchQuery;
  'connector.authenticate': Record<string, string>;
  onEvents: SiteEvent[];
  onJob: unknown;
}

export type HookName = keyof HookInputs;

/** What each must return. Anything else counts as a failure of the plugin. */
export const HOOK_RESULTS = {
  'render.parse': Html,
  'render.transform': Html,
  'search.query': Type.Array(Key, { maxItems: SEARCH_LIMIT }),
  'connector.authenticate': Nullable(Type.Union([LocalIdentity, ExternalIdentity])),
  onEvents: Type.Unknown(),
  onJob: Type.Unknown(),
} satisfies Record<HookName, unknown>;

export type HookResult<Name extends HookName> = Static<(typeof HOOK_RESULTS)[Name]>;
