// The small facts about a site that the first pass over its dump gathers. No post's text is among them.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Row } from './row';

export interface User {
  id: number;
  username: string;
  name: string;
  role: ArchiveRecord<'member'>['role'];
  isActive: boolean;
  isApproved: boolean;
  isStaged: boolean;
  /** Only in older versions, as is the next. */
  email: string;
  password?: string;
  barredUntil: number;
  avatar: number;
  createdAt?: number;
  seenAt?: number;
}

export interface Group {
  id: number;
  handle: string;
  name: string;
  description: string;
  isAutomatic: boolean;
  isHidden: boolean;
  joining: ArchiveRecord<'group'>['joining'];
}

export interface Category {
  id: number;
  name: string;
  slug: string;
  description: string;
  parent: number;
  position: number;
  aboutTopic: number;
  isRestricted: boolean;
}

export interface Topic {
  id: number;
  title: string;
  slug: string;
  category: number;
  views: number;
  activeAt?: number;
  isPinned: boolean;
  isUnlisted: boolean;
  isClosed: boolean;
  /** Why it must not be published, worded to follow a count. */
  withheld?: string;
}

export interface Post {
  id: number;
  topic: number;
  number: number;
  replyTo: number;
  author: number;
  createdAt?: number;
  isHtml: boolean;
  isWiki: boolean;
  fitsComment: boolean;
  withheld: string | undefined;
  /** What it becomes, if it is imported. */
  kind: 'question' | 'answer' | 'comment' | undefined;
  /** The answer that a comment is on. */
  under: Post | undefined;
}

export interface Upload {
  id: number;
  sha1: string;
  /** Of the content, where `sha1` is invented. */
  contentSha1: string;
  url: string;
  name: string;
  author: number;
  createdAt?: number;
  isSecure: boolean;
  /** Whoever may read that post may fetch a secure upload. */
  controllingPost: number;
}

/** What a post's first version needs from its later edits, which come in any order. */
interface History {
  hasHidden: boolean;
  /** The numbers of the first edit, and of the first that changed the text. */
  firstEdit: number;
  firstTextEdit: number;
  title?: { edit: number; before: string };
  tags?: { edit: number; before: string[] };
}

export class Forum {
  /** Of every table in the dump. */
  readonly rowCounts = new Map<string, number>();
  readonly settings = new Map<string, string>();
  readonly metadata = new Map<string, string>();

  readonly users = new Map<number, User>();
  readonly emails = new Map<number, string>();
  /** Undefined for one that has expired. */
  readonly passwords = new Map<number, string | undefined>();
  readonly hiddenProfiles = new Set<number>();
  readonly withSecondFactor = new Set<number>();

  readonly groups = new Map<number, Group>();
  /** By group and then by member, whether they own it. */
  readonly memberships = new Map<number, Map<number, boolean>>();
  readonly categories = new Map<number, Category>();
  readonly permissions = new Map<number, { group: number; type: number }[]>();
  readonly withPrivateTopics = new Set<number>();

  readonly topics = new Map<number, Topic>();
  readonly posts = new Map<number, Post>();
  readonly postsByTopic = new Map<number, Post[]>();
  readonly sharedDrafts = new Set<number>();
  readonly withPrivateReplies = new Set<number>();
  readonly closings = new Map<number, { at: number; byTimer: boolean }>();
  readonly histories = new Map<number, History>();
  readonly uploads: Upload[] = [];

  /** The posts that each generation of the Solved plugin names, with when they were accepted. */
  readonly solutions: Record<'answers' | 'topics' | 'fields', Map<number, number>> = {
    answers: new Map(),
    topics: new Map(),
    fields: new Map(),
  };

  readonly tags = new Map<number, { name: string; description: string; target: number }>();
  readonly tagsByTopic = new Map<number, number[]>();
  readonly tagGroupsByTag = new Map<number, number[]>();
  readonly publicTagGroups = new Set<number>();

  readonly skipped = new Map<string, number>();

  skip(what: string, count = 1): void {
    if (count > 0) this.skipped.set(what, (this.skipped.get(what) ?? 0) + count);
  }

  /** A topic's post by its number. They are sorted once the dump is read. */
  postAt(topic: number, number: number): Post | undefined {
    const posts = this.postsByTopic.get(topic) ?? [];
    let [low, high] = [0, posts.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((posts[middle]?.number ?? 0) < number) low = middle + 1;
      else high = middle;
    }
    return posts[low]?.number === number ? posts[low] : undefined;
  }

  get isPrivate(): boolean {
    return this.settings.get('login_required') === 't';
  }
}

/** By table, what to note of each row. */
export type Survey = Record<string, (row: Row, forum: Forum) => unknown>;

export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
