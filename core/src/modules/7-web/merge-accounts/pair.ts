import type { User } from '../../2-members/accounts';

/** The account that is closed, and the one that is kept, as they were before the merge. */
export interface Pair {
  from: User;
  into: User;
}
