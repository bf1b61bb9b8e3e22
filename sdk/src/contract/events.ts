interface OnPost {
  postId: number;
  actorId: number;
}

interface InThread extends OnPost {
  questionId: number;
}

/** `postId` is the question or the answer that the comment is on. */
interface OnComment extends InThread {
  commentId: number;
}

interface OnTag {
  tagId: number;
  actorId: number;
}

interface OnSpace {
  spaceId: number;
  actorId: number;
}

/** `userId` suggested the edit of this post or tag, and `actorId` decided on it. */
type OnSuggestion = { userId: number; actorId: number } & ({ postId: number } | { tagId: number });

/** A search on the site's own search page. Nothing in it says who made it. */
interface OnSearch {
  /** Random. It stays the same while someone sorts the results, pages through them or comes back to them. */
  searchId: string;
  query: string;
  count: number;
  /** The space and the main tags to which the query's operators limit it. */
  within: { spaceId: number | null; tagIds: number[] };
  /** The searcher may read a restricted space, so the query may give away what is there. */
  isRestricted: boolean;
}

/**
 * What happens on a site. Events carry keys, not content: one may arrive late, twice or out of
 * order, so a subscriber reads the present state of whatever it names.
 */
export interface EventPayloads {
  'member.joined': { userId: number };
  'member.password_reset': { userId: number };
  /** They saved their profile. */
  'member.edited': { userId: number };
  /** Their username has changed, whoever changed it. */
  'member.renamed': { userId: number };
  /** Their account is gone for good. What they wrote stays, without their name. */
  'member.deleted': { userId: number };
  /** All that they had is now `intoUserId`'s, and their account is closed. No `member.deleted` comes for it. */
  'member.merged': { userId: number; intoUserId: number };
  /** Staff deleted their account together with all that they wrote. It comes as well as `member.deleted`. */
  'member.content_removed': { userId: number };
  /** They can take part from now on, for the first time or again. */
  'member.activated': { userId: number };
  'member.suspended': { userId: number };
  'member.unsuspended': { userId: number };
  'member.role_changed': { userId: number };
  'member.logged_in': { userId: number };
  /** They were added to a group or left it. What follows from a mail domain or a provider's group is not announced. */
  'member.regrouped': { userId: number; groupId: number; isMember: boolean };
  'group.created': { groupId: number };
  /** Its handle has changed. */
  'group.renamed': { groupId: number };
  'group.deleted': { groupId: number };
  /** `actorId` has asked to join it. */
  'group.requested': { groupId: number; actorId: number };
  /** `actorId` has granted the request of `userId` to join it. */
  'group.request_granted': { groupId: number; userId: number; actorId: number };
  'group.request_declined': { groupId: number; userId: number; actorId: number };
  'space.created': OnSpace;
  'space.edited': OnSpace;
  'space.deleted': OnSpace;
  'tag.created': OnTag;
  'tag.edited': OnTag;
  'tag.deleted': OnTag;
  'tag.recovered': OnTag;
  'tag.merged': OnTag & { intoTagId: number };
  'reputation.changed': { userId: number } & ({ postId: number } | { tagId: number });
  'badge.awarded': { userId: number; awardId: number };
  /** Like `answer.posted`, this comes only once the post is published, so after any review. It comes for an article too. */
  'question.asked': OnPost;
  'question.edited': OnPost;
  'question.closed': OnPost;
  'question.reopened': OnPost;
  'question.deleted': OnPost;
  'question.recovered': OnPost;
  'question.invited': OnPost & { userId: number };
  'question.group_invited': OnPost & { groupId: number };
  /** To another space. */
  'question.moved': OnPost;
  /** From a question to an article, or the other way. */
  'question.converted': OnPost;
  /** These members and groups have been added to the editors of an article. */
  'question.editors_named': OnPost & { userIds: number[]; groupIds: number[] };
  'question.pinned': OnPost;
  'question.unpinned': OnPost;
  'question.unlisted': OnPost;
  'question.listed': OnPost;
  'question.bookmarked': OnPost & { isBookmarked: boolean };
  'answer.posted': InThread;
  'answer.edited': InThread;
  'answer.accepted': InThread;
  'answer.unaccepted': InThread;
  'answer.deleted': InThread;
  'answer.recovered': InThread;
  'comment.posted': OnComment;
  'comment.edited': OnComment;
  'comment.voted': OnComment & { vote: 1 | 0 };
  'comment.deleted': OnComment;
  'post.voted': OnPost & { vote: 1 | 0 | -1 };
  'post.reacted': OnPost;
  /** Here `postId` may also be a comment. */
  'post.flagged': OnPost;
  /** Staff have published a post that a reviewer or a guard had held. It may be a comment. */
  'post.approved': OnPost;
  /** For a post, the edit itself comes as `question.edited` or `answer.edited`, by the suggester. */
  'suggestion.approved': OnSuggestion;
  'suggestion.rejected': OnSuggestion;
  /** The values of these fields have been set or cleared, whichever plugins' they are. */
  'fields.changed': { names: string[] } & ({ postId: number } | { tagId: number } | { userId: number });
  /** Someone opened the first page of a search's results. `searcherId` is null for a visitor. */
  'search.performed': { searcherId: number | null; query: string; count: number };
  /** A browser has shown a search's results. API clients and crawlers, which open none, cause no such event. */
  'search.shown': OnSearch;
  /** Someone has opened one of those results. */
  'search.followed': OnSearch;
  /** What `content.getPosts` gives for this post may have changed, for whatever reason. An index needs no other event. */
  'post.changed': {
    postId: number;
    /** It has just become restricted. This is the last that a plugin without that permission hears of it. */
    isWithdrawn?: true;
  };
}

export type EventName = keyof EventPayloads;

/**
 * An event as a subscriber gets it. `at` is in milliseconds since 1970. `via` has the slugs of the plugins whose writes
 * led to it, if any did. None of those gets it.
 */
export type SiteEvent = {
  [Name in EventName]: { name: Name; at: number; via?: string[] } & EventPayloads[Name];
}[EventName];

/** The names that a manifest may subscribe to. */
export const EVENT_NAMES = [
  'member.joined',
  'member.password_reset',
  'member.edited',
  'member.renamed',
  'member.deleted',
  'member.merged',
  'member.content_removed',
  'member.activated',
  'member.suspended',
  'member.unsuspended',
  'member.role_changed',
  'member.logged_in',
  'member.regrouped',
  'group.created',
  'group.renamed',
  'group.deleted',
  'group.requested',
  'group.request_granted',
  'group.request_declined',
  'space.created',
  'space.edited',
  'space.deleted',
  'tag.created',
  'tag.edited',
  'tag.deleted',
  'tag.recovered',
  'tag.merged',
  'reputation.changed',
  'badge.awarded',
  'question.asked',
  'question.edited',
  'question.closed',
  'question.reopened',
  'question.deleted',
  'question.recovered',
  'question.invited',
  'question.group_invited',
  'question.moved',
  'question.converted',
  'question.editors_named',
  'question.pinned',
  'question.unpinned',
  'question.unlisted',
  'question.listed',
  'question.bookmarked',
  'answer.posted',
  'answer.edited',
  'answer.accepted',
  'answer.unaccepted',
  'answer.deleted',
  'answer.recovered',
  'comment.posted',
  'comment.edited',
  'comment.voted',
  'comment.deleted',
  'post.voted',
  'post.reacted',
  'post.flagged',
  'post.approved',
  'suggestion.approved',
  'suggestion.rejected',
  'fields.changed',
  'search.performed',
  'search.shown',
  'search.followed',
  'post.changed',
] as const satisfies EventName[];
