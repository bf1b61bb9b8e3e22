import { questionPath, tagPath, type Permalink } from '@askloom/sdk/contract';

export const tagInfoPath = (slug: string): string => `${tagPath(slug)}/info`;

export const commentPath = (postPath: string, commentId: string): string => `${postPath}?commentId=${commentId}`;

/** Where to see the question, answer or tag that an entry of a list is about. */
export function subjectPath(
  permalink: Permalink,
  entry: Record<'object_type' | 'question_id' | 'answer_id' | 'url_title', string>,
): string {
  if (entry.object_type === 'tag') return tagInfoPath(entry.url_title);
  return questionPath(permalink, { id: entry.question_id, url_title: entry.url_title }, entry.answer_id);
}

/** The edit page or the timeline of a question, or of one of its answers. */
export function postPagePath(page: 'edit' | 'timeline', questionId: string, postId: string): string {
  return ['/posts', ...new Set([questionId, postId]), page].join('/');
}
