import type { PostCard } from '@askloom/sdk/contract';
import type { State, Upkeep } from './upkeep';

export const PAGE_SIZE = 20;

export const LISTS = ['due', 'mine', 'verified', 'obsolete'] as const;

export type ListName = (typeof LISTS)[number];

export interface QueueItem extends Pick<Upkeep, 'lapse' | 'obsolete' | 'hasOwnerLeft' | 'verifiedAt'> {
  post: Pick<PostCard, 'id' | 'questionId' | 'title' | 'excerpt' | 'space'> & {
    type: 'question' | 'answer';
    author: string;
  };
  version: number;
  views: number;
  state: State;
  /** These two are names, and null for nobody. */
  owner: string | null;
  verifier: string | null;
  reports: { name: string | null; note: string }[];
  /** Besides these two, whoever has an item may do everything. */
  canVerify: boolean;
  canEdit: boolean;
}

export interface Queue {
  count: number;
  /** The one that was asked for, or else the last. */
  page: number;
  list: QueueItem[];
}
