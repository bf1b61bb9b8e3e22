import type { RowOf } from '../../../kernel/database';
import { slugFrom } from '../batch';
import { type AnyStagedTable, defineStagedTable } from '../staging';

// The files of a dump. An attribute's name is that of its field, with a capital.

export const POST_TYPE = { question: 1, answer: 2, tagExcerpt: 4, tagWiki: 5 };

export const dumpPosts = defineStagedTable(
  'posts',
  {
    id: 'number',
    postTypeId: 'number',
    parentId: 'number',
    acceptedAnswerId: 'number',
    creationDate: 'time',
    score: 'number',
    viewCount: 'number',
    ownerUserId: 'number',
    ownerDisplayName: 'text',
    lastEditorUserId: 'number',
    lastEditorDisplayName: 'text',
    lastEditDate: 'time',
    lastActivityDate: 'time',
    closedDate: 'time',
    contentLicense: 'text',
    title: 'text',
    tags: 'text',
    body: 'text',
  },
  ['parent_id'],
);

export const dumpUsers = defineStagedTable('users', {
  id: 'number',
  reputation: 'number',
  creationDate: 'time',
  displayName: 'text',
  lastAccessDate: 'time',
  websiteUrl: 'text',
  location: 'text',
  aboutMe: 'text',
});

export const dumpComments = defineStagedTable(
  'comments',
  {
    id: 'number',
    postId: 'number',
    score: 'number',
    creationDate: 'time',
    userId: 'number',
    userDisplayName: 'text',
    contentLicense: 'text',
    text: 'text',
  },
  ['post_id'],
);

export const dumpVotes = defineStagedTable(
  'votes',
  { id: 'number', postId: 'number', voteTypeId: 'number', userId: 'number', creationDate: 'time' },
  ['post_id'],
);

export const dumpTags = defineStagedTable(
  'tags',
  {
    id: 'number',
    tagName: 'text',
    excerptPostId: 'number',
    wikiPostId: 'number',
    isRequired: 'text',
    isModeratorOnly: 'text',
  },
  ['tag_name'],
);

export const dumpHistory = defineStagedTable(
  'history',
  {
    id: 'number',
    postHistoryTypeId: 'number',
    postId: 'number',
    revisionGUID: 'text',
    creationDate: 'time',
    userId: 'number',
    userDisplayName: 'text',
    comment: 'text',
    text: 'text',
  },
  ['post_id'],
);

export const dumpLinks = defineStagedTable(
  'links',
  { id: 'number', postId: 'number', relatedPostId: 'number', linkTypeId: 'number' },
  ['post_id'],
);

export const dumpBadges = defineStagedTable('badges', { id: 'number' });

export type DumpPost = RowOf<typeof dumpPosts>;
export type HistoryRow = RowOf<typeof dumpHistory>;

/** Each file, with the fields that every one of its rows must have. */
export const FILES: [name: string, table: AnyStagedTable, required: string[]][] = [
  ['Posts', dumpPosts, ['postTypeId', 'creationDate']],
  ['Users', dumpUsers, ['creationDate']],
  ['Comments', dumpComments, ['postId', 'creationDate']],
  ['Tags', dumpTags, ['tagName']],
  ['PostHistory', dumpHistory, ['postHistoryTypeId', 'postId', 'creationDate']],
  ['PostLinks', dumpLinks, ['postId', 'relatedPostId']],
  ['Votes', dumpVotes, ['postId', 'voteTypeId']],
  ['Badges', dumpBadges, []],
];

/** Older dumps spell tags as `<a><b>`, and newer ones as `|a|b|`. */
export function tagsIn(text: string): string[] {
  return text
    .split(/[<>|]/)
    .filter((name) => name.trim())
    .map(slugFrom);
}
