// Which topics and posts are published, and as what.
import type { Access } from './access';
import { addTo, type Forum, type Post, type Survey, type Topic } from './forum';
import type { Row } from './row';

const [REGULAR, NOTICE, EVENT, WHISPER] = [1, 2, 3, 4];
const RAW_HTML = 2;

/** A comment takes 600 characters, and links grow when they are rewritten. */
const COMMENT_LENGTH = 550;
const BLOCK_MARKUP = /^\s*([-*+] |\d+[.)] |#+ |[>|<]|```|~~~)|^( {4}|\t)|!\[|<img|\[(quote|code|details|poll|chat)/im;

export const EVENT_LINES = 'event lines, such as "closed this topic"';
const ABOUT = "topics that only describe a category, and give its space's description";

function whyPostIsWithheld(row: Row): string | undefined {
  const type = row.number('post_type');
  if (type === WHISPER) return 'whispers';
  if (type === EVENT || row.text('action_code')) return EVENT_LINES;
  if (row.has('deleted_at') || row.is('user_deleted')) return 'deleted posts';
  if (row.is('hidden')) return 'hidden posts';
  return type === REGULAR || type === NOTICE ? undefined : 'posts of an unknown type';
}

function whyTopicIsWithheld(row: Row): string | undefined {
  const archetype = row.text('archetype');
  if (archetype === 'private_message') return 'topics that are private messages';
  if (row.has('deleted_at')) return 'deleted topics';
  return archetype === 'regular' || archetype === 'banner' ? undefined : 'topics of an unknown type';
}

function notePost(row: Row, forum: Forum): void {
  const raw = row.text('raw');
  const post: Post = {
    id: row.number('id'),
    topic: row.number('topic_id'),
    number: row.number('post_number'),
    replyTo: row.number('reply_to_post_number'),
    author: row.number('user_id'),
    createdAt: row.time('created_at'),
    isHtml: row.number('cook_method') === RAW_HTML,
    isWiki: row.is('wiki'),
    fitsComment: raw.length <= COMMENT_LENGTH && !BLOCK_MARKUP.test(raw),
    withheld: whyPostIsWithheld(row),
    kind: undefined,
    under: undefined,
  };
  forum.posts.set(post.id, post);
  addTo(forum.postsByTopic, post.topic, post);

  const closing = /^(autoclosed|closed|archived)\.enabled$/.exec(row.text('action_code'))?.[1];
  const at = post.createdAt ?? 0;
  if (closing && at >= (forum.closings.get(post.topic)?.at ?? 0)) {
    forum.closings.set(post.topic, { at, byTimer: closing === 'autoclosed' });
  }
}

const acceptedAt = (row: Row): number => row.time('created_at') ?? 0;

export const threadSurvey: Survey = {
  posts: notePost,
  topics: (row, { topics }) =>
    topics.set(row.number('id'), {
      id: row.number('id'),
      title: row.text('title'),
      slug: row.text('slug'),
      category: row.number('category_id'),
      views: row.number('views'),
      activeAt: row.time('bumped_at'),
      isPinned: row.has('pinned_at') && row.is('pinned_globally') && !row.has('pinned_until'),
      isUnlisted: !row.is('visible'),
      isClosed: row.is('closed') || row.is('archived'),
      withheld: whyTopicIsWithheld(row),
    }),
  shared_drafts: (row, { sharedDrafts }) => sharedDrafts.add(row.number('topic_id')),
  discourse_solved_topic_answers: (row, { solutions }) =>
    solutions.answers.set(row.number('answer_post_id'), acceptedAt(row)),
  discourse_solved_solved_topics: (row, { solutions }) =>
    solutions.topics.set(row.number('answer_post_id'), acceptedAt(row)),
  topic_custom_fields(row, { solutions, withPrivateReplies }) {
    const name = row.text('name');
    if (name === 'accepted_answer_post_id') solutions.fields.set(row.number('value'), acceptedAt(row));
    // The Private Replies plugin shows such a topic's replies only to its author.
    if (name === 'private_replies' && row.text('value').startsWith('t')) withPrivateReplies.add(row.number('topic_id'));
  },
  post_custom_fields(row, { solutions: { fields } }) {
    const isAccepted = row.text('name') === 'is_accepted_answer' && row.text('value').startsWith('t');
    // The topic's own field goes first.
    if (isAccepted && !fields.has(row.number('post_id'))) fields.set(row.number('post_id'), 0);
  },
};

/** An upgrade copies the older generation's rows and leaves them behind, where they go stale. */
export function solutionsOf({ rowCounts, solutions }: Forum): Map<number, number> {
  if (rowCounts.has('discourse_solved_topic_answers')) return solutions.answers;
  return rowCounts.has('discourse_solved_solved_topics') ? solutions.topics : solutions.fields;
}

function whyThreadIsWithheld(forum: Forum, { id, category, withheld }: Topic): string | undefined {
  if (withheld) return withheld;
  const isAmongDrafts = forum.settings.get('shared_drafts_category') === String(category);
  if (isAmongDrafts || forum.sharedDrafts.has(id)) return 'topics that are shared drafts';
  if (category && !forum.categories.has(category)) return 'topics whose category is missing';
  const first = forum.postAt(id, 1);
  return !first || first.withheld ? 'topics whose first post is hidden, deleted or missing' : undefined;
}

function arrangeReplies(forum: Forum, replies: Post[], solutions: Map<number, number>): void {
  for (const post of replies) {
    const parent = forum.postAt(post.topic, post.replyTo);
    const answer = parent?.kind === 'answer' ? parent : parent?.under;
    post.under = post.fitsComment && !solutions.has(post.id) ? answer : undefined;
    post.kind = post.under ? 'comment' : 'answer';
  }
}

/** Gives each imported post its `kind`, and returns a sentence that accounts for every topic. */
export function arrangeThreads(forum: Forum, access: Access): string {
  for (const posts of forum.postsByTopic.values()) posts.sort((a, b) => a.number - b.number);
  const solutions = solutionsOf(forum);
  const outcomes = new Map<string, { all: number; restricted: number }>();

  function arrange(topic: Topic): string | undefined {
    topic.withheld = whyThreadIsWithheld(forum, topic);
    const [first, ...rest] = (forum.postsByTopic.get(topic.id) ?? []).filter(({ number }) => number > 0);
    if (topic.withheld || !first) return topic.withheld;
    for (const post of rest) {
      if (forum.withPrivateReplies.has(topic.id)) post.withheld ??= 'private replies';
      if (post.withheld) forum.skip(post.withheld);
    }
    const replies = rest.filter(({ withheld }) => !withheld);
    if (replies.length === 0 && forum.categories.get(topic.category)?.aboutTopic === topic.id) return ABOUT;
    first.kind = 'question';
    arrangeReplies(forum, replies, solutions);
    return undefined;
  }

  for (const topic of forum.topics.values()) {
    const leftOut = arrange(topic);
    if (leftOut) forum.skip(leftOut);
    const outcome = leftOut === ABOUT ? 'only describing a category' : (leftOut ?? 'imported as questions');
    const { all, restricted } = outcomes.get(outcome) ?? { all: 0, restricted: 0 };
    const isRestricted = !topic.withheld && !access.isOpen(topic.category);
    outcomes.set(outcome, { all: all + 1, restricted: restricted + Number(isRestricted) });
  }
  for (const [id, posts] of forum.postsByTopic) {
    const topic = forum.topics.get(id);
    if (topic && !topic.withheld) continue;
    for (const post of posts) post.withheld ??= 'posts in topics that are left out';
    forum.skip('posts in topics that are left out', posts.length);
  }

  const parts = [...outcomes]
    .sort(([, a], [, b]) => b.all - a.all)
    .map(([what, { all, restricted }]) => {
      const count = `${what.replace('topics that are ', '')}: ${all}`;
      return restricted > 0 ? `${count} (${restricted} in restricted categories)` : count;
    });
  return [`Topics in the backup: ${forum.topics.size}`, ...parts].join('; ') + '.';
}
