// What is known of a post's health, and what follows from that.
import type { FieldValue, PostFacts } from '@askloom/sdk/contract';
import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

/** The role, of any plugin's, whose holders may verify. */
export const EXPERT = 'expert';

export interface Report {
  userId: number;
  note: string;
}

/** Times are in milliseconds since 1970, and 0 stands for nobody and for never. */
export interface Upkeep {
  postId: number;
  ownerId: number;
  ownerName: string;
  /** The owner stays on record, and has the post again if they come back before it is reassigned. */
  hasOwnerLeft: boolean;
  verifiedAt: number;
  verifierId: number;
  /** The version that was verified, or a later one from edits by the owner or the verifier alone. */
  trustedVersion: number;
  /** Why the verification no longer holds. */
  lapse: 'expired' | 'edited' | 'restored' | null;
  /** Of the readers who have called it outdated since it was last verified. */
  reports: Report[];
  /** Why it is obsolete, if it is. */
  obsolete: string | null;
  /** It was an article, and is now a question, which has no upkeep. The rest is kept for if it is turned back. */
  isSetAside?: boolean;
}

export type State = 'unverified' | 'verified' | 'due' | 'obsolete';

/** With what queries and concurrent writes go by. */
export interface StoredUpkeep extends Upkeep {
  revision: number;
  state: State;
  isQueued: boolean;
  /** As of the last write. */
  views: number;
}

export type Types = { settings: Settings; job: { offset: number; ownerId?: number } };

export type HealthHost = Host<Types>;

export const blank = (postId: number): Upkeep => ({
  postId,
  ownerId: 0,
  ownerName: '',
  hasOwnerLeft: false,
  verifiedAt: 0,
  verifierId: 0,
  trustedVersion: 0,
  lapse: null,
  reports: [],
  obsolete: null,
});

export const takesUpkeep = ({ type, isArticle }: PostFacts): boolean => type === 'answer' || isArticle;

export function stateOf({ obsolete, lapse, reports, verifiedAt }: Upkeep): State {
  if (obsolete !== null) return 'obsolete';
  if (lapse !== null || reports.length > 0) return 'due';
  return verifiedAt ? 'verified' : 'unverified';
}

export const isQueued = (upkeep: Upkeep): boolean =>
  stateOf(upkeep) === 'due' || (upkeep.hasOwnerLeft && upkeep.obsolete === null);

export const presentOwnerId = ({ ownerId, hasOwnerLeft }: Upkeep): number => (hasOwnerLeft ? 0 : ownerId);

/** What the post shows, and what its menu goes by. */
export function fieldsOf(upkeep: Upkeep, timeZone: string): Record<string, FieldValue | null> {
  if (upkeep.isSetAside) return fieldsOf(blank(upkeep.postId), timeZone);
  const state = stateOf(upkeep);
  const ownerId = presentOwnerId(upkeep);
  // Swedish writes a date as fields do.
  const day = upkeep.verifiedAt ? new Date(upkeep.verifiedAt).toLocaleDateString('sv', { timeZone }) : null;
  return {
    obsolete: upkeep.obsolete,
    verified: state === 'verified' ? day : null,
    review_due: state === 'due' || null,
    last_verified: state === 'due' ? day : null,
    owned_by: ownerId ? upkeep.ownerName : null,
    owner_id: ownerId || null,
  };
}
