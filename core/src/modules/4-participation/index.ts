// What a member adds to a post without writing.
import type { SetUp } from '../1-base/site';
import type { Access } from '../3-content/access';
import { setUpBookmarks } from './bookmarks';
import { setUpInvitations } from './invitations';
import { setUpReactions } from './reactions';
import { setUpVotes } from './votes';

export const participation: SetUp<Access>[] = [setUpVotes, setUpReactions, setUpBookmarks, setUpInvitations];
