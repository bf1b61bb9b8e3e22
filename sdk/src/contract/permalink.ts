import { longId, shortId } from './ids';

/** How questions are addressed: 1 and 2 use long ids, 3 and 4 short ones; 1 and 3 add the title. */
export type Permalink = 1 | 2 | 3 | 4;

/** A post's wire id in the form that the permalink setting asks for. */
export function postId(permalink: Permalink, type: 'question' | 'answer', id: number): string {
  return permalink >= 3 ? shortId(type, id) : longId(type, id);
}

/** The path of a question, or of one of its answers, without the site's base path. */
export function questionPath(
  permalink: Permalink,
  question: { id: string; url_title?: string },
  answerId?: string,
): string {
  const title = permalink % 2 === 1 ? encodeURIComponent(question.url_title ?? '') : undefined;
  return ['/questions', question.id, title, answerId].filter(Boolean).join('/');
}

/** What a link puts into the ask form. `tags` and `space` are slugs, and `body` is Markdown. */
export interface AskPrefill {
  title?: string;
  body?: string;
  tags?: readonly string[];
  space?: string;
}

/** The path of the ask form, filled in with whatever is given, without the site's base path. */
export function askPath({ title, body, tags, space }: AskPrefill = {}): string {
  const given = Object.entries({ title, body, tags: tags?.join(), space });
  const query = new URLSearchParams(given.filter((entry): entry is [string, string] => Boolean(entry[1]))).toString();
  // Chat services and Markdown take an asterisk in an address for emphasis.
  return `/questions/ask${query && `?${query.replaceAll('*', '%2A')}`}`;
}

/** The path of a tag's page, without the site's base path. */
export function tagPath(slug: string): string {
  // `/tags/create` is a page of its own, and a slug may be given in any case.
  return `/tags/${slug === 'create' ? 'Create' : encodeURIComponent(slug)}`;
}

/** The path of a member's profile, without the site's base path. */
export function profilePath(username: string): string {
  return `/users/${encodeURIComponent(username)}`;
}

/** The path of a space's page, without the site's base path. */
export function spacePath(slug: string): string {
  return `/spaces/${encodeURIComponent(slug)}`;
}

/** The path of a group's page, without the site's base path. */
export function groupPath(handle: string): string {
  return `/groups/${handle}`;
}

/** The path of a question, an answer or a comment, without the site's base path. Ids that do not apply are empty. */
export function postPath(
  permalink: Permalink,
  post: Record<'question_id' | 'answer_id' | 'comment_id' | 'url_title', string>,
): string {
  const path = questionPath(permalink, { id: post.question_id, url_title: post.url_title }, post.answer_id);
  return post.comment_id ? `${path}?commentId=${post.comment_id}` : path;
}
