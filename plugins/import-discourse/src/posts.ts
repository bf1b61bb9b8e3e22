import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Access } from './access';
import { withEmoji } from './emoji';
import type { Forum, Post, Topic } from './forum';
import { momentOf, type Row } from './row';
import type { Tags } from './tags';
import type { TextConverter } from './texts';
import { solutionsOf } from './threads';

/** The newest, where a topic has several. */
function acceptedAnswerOf(forum: Forum, topic: Topic): Post | undefined {
  const solutions = solutionsOf(forum);
  const accepted = (forum.postsByTopic.get(topic.id) ?? [])
    .filter(({ id, kind }) => kind === 'answer' && solutions.has(id))
    .sort((a, b) => (solutions.get(a.id) ?? 0) - (solutions.get(b.id) ?? 0));
  forum.skip('marks on further accepted answers, since a question has one', accepted.length - 1);
  return accepted.at(-1);
}

export function postRecord(
  row: Row,
  forum: Forum,
  { access, tags, convert }: { access: Access; tags: Tags; convert: TextConverter },
): ArchiveRecord | undefined {
  const post = forum.posts.get(row.number('id'));
  const topic = forum.topics.get(row.number('topic_id'));
  if (!post?.kind || !topic) return undefined;
  const shared = {
    id: post.id,
    body: convert(row.text('raw'), post),
    format: post.isHtml ? ('html' as const) : undefined,
    ...(forum.users.has(post.author) ? { author: post.author } : { author_name: 'Deleted member' }),
    created_at: momentOf(post.createdAt),
  };
  if (post.under) {
    const parent = forum.postAt(topic.id, post.replyTo);
    return { type: 'comment', ...shared, post: post.under.id, reply_to: parent?.under ? parent.id : undefined };
  }

  const edited = row.number('version') > 1 && {
    edited_at: row.moment('last_version_at'),
    editor: row.number('last_editor_id') || undefined,
  };
  if (post.kind === 'answer')
    return { type: 'answer', ...shared, ...edited, question: forum.postAt(topic.id, 1)?.id ?? 0 };

  const accepted = acceptedAnswerOf(forum, topic);
  const closing = forum.closings.get(topic.id);
  // Here, closing says that something is wrong with a question.
  const isClosed = topic.isClosed && !(accepted && closing?.byTimer);
  if (topic.isClosed && !isClosed) forum.skip('closings of solved topics by a timer');
  return {
    type: 'question',
    ...shared,
    ...edited,
    title: withEmoji(topic.title),
    tags: tags.of(topic.id),
    space: access.spaceOf(topic.category),
    views: topic.views,
    active_at: momentOf(topic.activeAt),
    pinned: topic.isPinned,
    unlisted: topic.isUnlisted,
    accepted_answer: accepted?.id,
    ...(isClosed && { close_reason: 'other', closed_at: momentOf(closing?.at) }),
  };
}
