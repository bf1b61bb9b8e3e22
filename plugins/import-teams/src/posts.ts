import type { ArchiveRecord } from '@askloom/sdk/server';
import type { TeamsExport } from './export';
import { authorOf } from './members';
import type { Row } from './row';
import type { Survey } from './survey';

function bodyOf(post: Row): Pick<ArchiveRecord<'answer'>, 'body' | 'format'> {
  const markdown = post.text('bodyMarkdown');
  return markdown ? { body: markdown } : { body: post.text('body') ?? '', format: 'html' };
}

const isPublished = (post: Row): boolean =>
  (post.word('postState') ?? 'published') === 'published' && !post.has('deletionDate');

/** The excerpt, and then the wiki. One record has one format, so HTML counts only where neither has Markdown. */
function descriptionOf({ descriptions }: Survey, tag: Row): Pick<ArchiveRecord<'tag'>, 'description' | 'format'> {
  const posts = ['excerptPostId', 'wikiPostId'].flatMap((key) => descriptions.get(tag.id(key) ?? 0) ?? []);
  const parts = posts.filter(isPublished).map(bodyOf);
  const format = parts.every((part) => part.format === 'html') ? 'html' : 'markdown';
  const texts = new Set(parts.map(({ body }) => body.trim()).filter(Boolean));
  return texts.size > 0 ? { description: [...texts].join('\n\n'), format } : {};
}

export async function* threadsAndTags(data: TeamsExport, survey: Survey): AsyncGenerator<ArchiveRecord> {
  const { findings } = data;
  const tags = new Set<string>();
  for await (const tag of data.rows('tags')) {
    const name = tag.text('name');
    if (name) tags.add(name);
    if (name) yield { type: 'tag', name, ...descriptionOf(survey, tag), created_at: tag.time('creationDate') };
    else findings.skip('entries of tags.json without a name');
  }

  for await (const [id, row] of data.identified('posts')) {
    const type = row.word('postType');
    if (type !== 'question' && type !== 'answer' && type !== 'article') {
      if (survey.descriptions.has(id)) continue;
      findings.skip(type === 'collection' ? 'collections' : 'posts of other kinds');
      if (type !== 'collection') findings.list('Posts of these kinds were left out', row.text('postType') ?? '(none)');
      continue;
    }
    if (!['published', 'deleted'].includes(row.word('postState') ?? 'published'))
      findings.list('Posts in unknown states are imported as deleted', row.text('postState') ?? '');
    const post = {
      id,
      ...bodyOf(row),
      ...authorOf(survey, row.id('ownerUserId'), row.text('ownerDisplayName')),
      status: isPublished(row) ? ('published' as const) : ('deleted' as const),
      score: row.integer('score'),
      created_at: row.time('creationDate'),
      edited_at: row.time('lastEditDate'),
      editor: row.id('lastEditorUserId'),
    };
    const thread = {
      title: row.text('title') ?? '',
      tags: row.names('tags'),
      views: row.integer('viewCount'),
      active_at: row.time('lastActivityDate'),
      closed_at: row.time('closedDate'),
    };
    if (type === 'answer') yield { type, ...post, question: row.id('parentId') ?? 0 };
    else if (type === 'article') yield { type, ...post, ...thread };
    else yield { type, ...post, ...thread, accepted_answer: row.id('acceptedAnswerId') };
    yield { type: 'address', path: `/q/${id}`, post: id };
    for (const name of type === 'answer' ? [] : thread.tags) tags.add(name);
  }
  for (const tag of tags)
    yield { type: 'address', path: `/tags/${encodeURIComponent(tag.slice(0, 100).toWellFormed())}`, tag };
}

export async function* comments(data: TeamsExport, survey: Survey): AsyncGenerator<ArchiveRecord> {
  for await (const [id, row] of data.identified('comments')) {
    yield {
      type: 'comment',
      // They have a sequence of their own.
      id: `c${id}`,
      post: row.id('postId') ?? 0,
      body: row.text('text') ?? '',
      ...authorOf(survey, row.id('userId'), row.text('userDisplayName')),
      reply_to_member: row.id('replyToUserId'),
      status: row.has('deletionDate') ? 'deleted' : 'published',
      score: row.integer('score'),
      created_at: row.time('creationDate'),
    };
  }
}
