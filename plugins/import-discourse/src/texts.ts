// Converts texts with what the rest of the dump says of their references.
import { archiveLink } from '@askloom/sdk/server';
import type { Access } from './access';
import type { Forum, Post } from './forum';
import { escapeMarkdown } from './markdown';
import { toMarkdown } from './markup';
import { lineageOf } from './spaces';
import type { Tags } from './tags';
import { EVENT_LINES } from './threads';
import type { Uploads } from './uploads';

/** The text of a post, or with no post that of a profile. */
export type TextConverter = (raw: string, post?: Post) => string;

export function textConverter(forum: Forum, access: Access, tags: Tags, uploads: Uploads): TextConverter {
  const categories = new Map<string, number>();
  for (const category of forum.categories.values()) {
    const slugs = lineageOf(forum, category).map(({ slug }) => slug.toLowerCase());
    categories.set(slugs.join(':'), category.id);
  }

  function hashtag(given: string): string | undefined {
    const [name = '', kind] = given.toLowerCase().split('::');
    const category = (kind ?? 'category') === 'category' && categories.get(name);
    if (category) return archiveLink('space', access.spaceOf(category));
    const tag = (kind ?? 'tag') === 'tag' && tags.find(name);
    return tag ? archiveLink('tag', tag) : undefined;
  }

  function quoted(topic: number, number: number): { link?: string; withheld?: boolean } {
    const post = forum.postAt(topic, number);
    if (post?.kind) return { link: archiveLink('post', post.id) };
    // A post that is moved to a public topic leaves an event line in its place.
    const isWithheld = post?.withheld !== undefined && post.withheld !== EVENT_LINES;
    if (!isWithheld && !forum.topics.get(topic)?.withheld) return {};
    forum.skip('quotes of posts that are not public');
    return { withheld: true };
  }

  /** Answers are sorted by votes, so one that replied to another says to which. */
  function replyLine(post: Post, raw: string): string {
    const parent = post.kind === 'answer' && !/\[quote/i.test(raw) && forum.postAt(post.topic, post.replyTo);
    if (!parent || !parent.kind || parent.kind === 'question') return '';
    const name = forum.users.get(parent.author)?.username ?? '…';
    return `↳ [${escapeMarkdown(name)}](${archiveLink('post', parent.id)})\n\n`;
  }

  return (raw, post) => {
    if (post?.isHtml) return uploads.relink(raw, post);
    const markdown = toMarkdown(raw, {
      quoted: (topic, number) => quoted(topic ?? post?.topic ?? 0, number),
      hashtag,
      relinkUploads: (text) => uploads.relink(text, post),
      breaksLines: forum.settings.get('traditional_markdown_linebreaks') !== 't',
    });
    return post ? replyLine(post, raw) + markdown : markdown;
  };
}
