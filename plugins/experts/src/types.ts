import type { RoleAssignment } from '@askloom/sdk/contract';
import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

export const ROLE = 'expert';

/** How far back a tag's questions count towards its being busy. */
export const BUSY_DAYS = 90;

export type Types = { settings: Settings; job: { questionId: number } };

export type ExpertsHost = Host<Types>;

/** A member or a group, as a line of names shows it. */
export interface Named {
  name: string;
  path: string;
}

export interface Listing {
  assignments: RoleAssignment[];
  /** Where the caller may name experts. */
  moderatedSpaceIds: number[];
}

/** A busy tag that has no expert. */
export interface Gap {
  id: number;
  slug: string;
  questions: number;
  unanswered: number;
}
