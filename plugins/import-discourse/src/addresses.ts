// The old site's addresses.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Access } from './access';
import type { Forum } from './forum';
import type { Row } from './row';
import { lineageOf } from './spaces';
import type { Tags } from './tags';

type Target = Omit<ArchiveRecord<'address'>, 'type' | 'path'>;

const MAX_PATH = 1000;

/** A slug is never a number. A link to a post that is left out leads to its topic. */
const RULES = [
  ['/t/{#topic}/{#number}/**', '/t/{topic}/{number}'],
  ['/t/{#topic}/**', '/t/{topic}'],
  ['/t/*/{#topic}/{#number}/**', '/t/{topic}/{number}'],
  ['/t/*/{#topic}/**', '/t/{topic}'],
  ['/p/{#post}/**', '/p/{post}'],
  ...['/c', '/c/*', '/c/*/*', '/c/*/*/*'].map((start) => [`${start}/{#id}/**`, '/c/{id}']),
  ...['/c', '/category'].flatMap((start) => [
    [`${start}/{parent}/{slug}/**`, '/c/{parent}/{slug}'],
    [`${start}/{slug}/**`, '/c/{slug}'],
  ]),
  ['/tag/*/{#id}/**', '/tag/-/{id}'],
  ...['/tags/c/*/*/*', '/tags/c/*/*', '/tags/c/*'].map((start) => [`${start}/{name}`, '/tag/{name}']),
  ...['/tag', '/tags'].map((start) => [`${start}/{name}/**`, '/tag/{name}']),
  ...['/u', '/users'].map((start) => [`${start}/{name}/**`, '/u/{name}']),
];

/** The main one first. A dump that Discourse did not make as a backup may name it only in a setting for push messages. */
export function urlsOf({ metadata, settings }: Forum, given: string | undefined): string[] {
  const urls = [given, metadata.get('base_url'), settings.get('vapid_base_url')];
  const usable = urls.flatMap((url) =>
    url && /^https?:/.test(url) && URL.canParse(url) ? url.replace(/\/+$/, '') : [],
  );
  return [...new Set(usable)];
}

function topicTarget(forum: Forum, access: Access, id: number): Target | undefined {
  const [topic, first] = [forum.topics.get(id), forum.postAt(id, 1)];
  if (first?.kind) return { post: first.id };
  // What is neither imported nor withheld describes its category.
  return topic && !topic.withheld ? { space: access.spaceOf(topic.category) } : undefined;
}

function* targets(forum: Forum, access: Access, tags: Tags): Generator<[string, Target]> {
  const slugs = new Set(['', 'topic']);
  for (const { id, slug } of forum.topics.values()) {
    const target = topicTarget(forum, access, id);
    if (!target) continue;
    yield [`/t/${id}`, target];
    if (!slugs.has(slug) && /\D/.test(slug)) yield [`/t/${slug}`, target];
    slugs.add(slug);
  }
  for (const { id, topic, number, kind } of forum.posts.values()) {
    if (kind) yield [`/p/${id}`, { post: id }];
    if (kind && number > 1) yield [`/t/${topic}/${number}`, { post: id }];
  }
  for (const category of forum.categories.values()) {
    const [space, path] = [access.spaceOf(category.id), lineageOf(forum, category).map(({ slug }) => slug)];
    yield [`/c/${category.id}`, { space }];
    if (path.every((slug) => /\D/.test(slug))) yield [`/c/${path.join('/')}`, { space }];
  }
  for (const [id, tag] of tags.names) {
    yield [`/tag/${encodeURIComponent(tag)}`, { tag }];
    yield [`/tag/-/${id}`, { tag }];
  }
  for (const { id, username } of forum.users.values()) yield [`/u/${encodeURIComponent(username)}`, { member: id }];
}

export function* addressRecords(forum: Forum, access: Access, tags: Tags): Generator<ArchiveRecord> {
  for (const [from = '', to = ''] of RULES) yield { type: 'address_rule', from, to };
  for (const [path, target] of targets(forum, access, tags)) {
    if (path.length <= MAX_PATH) yield { type: 'address', path, ...target };
  }
}

/** A permalink is an address from the system before Discourse. */
export function permalinkRecord(row: Row, forum: Forum, access: Access, tags: Tags): ArchiveRecord | undefined {
  const [post, category, member] = [row.number('post_id'), row.number('category_id'), row.number('user_id')];
  const tag = tags.names.get(row.number('tag_id'));
  const target =
    (forum.posts.get(post)?.kind && { post }) ??
    topicTarget(forum, access, row.number('topic_id')) ??
    ((forum.categories.has(category) && { space: access.spaceOf(category) }) ||
      (tag && { tag }) ||
      (forum.users.has(member) && { member }));
  const path = `/${row.text('url').replace(/^\//, '')}`;
  if (target && path.length <= MAX_PATH && !row.text('external_url')) return { type: 'address', path, ...target };
  forum.skip('permalinks to other sites, or to what is left out');
  return undefined;
}
