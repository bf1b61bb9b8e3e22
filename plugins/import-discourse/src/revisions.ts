// A row of post_revisions is one edit, in Ruby's YAML: for each field that changed, its value before and after.
import type { ArchiveRecord } from '@askloom/sdk/server';
import { parseDocument } from 'yaml';
import { withEmoji } from './emoji';
import type { Forum, Post, Survey } from './forum';
import { momentOf, type Row } from './row';
import type { Tags } from './tags';
import type { TextConverter } from './texts';

/** Parsing is slow, so only the wanted field is cut out. No value has a key at the start of a line. */
function changeIn(yaml: string, field: string): unknown[] | undefined {
  const start = new RegExp(`^:?${field}:`, 'm').exec(yaml);
  if (!start) return undefined;
  const [entry = ''] = yaml.slice(start.index + start[0].length).split(/\n(?::?\w+:|\.\.\.)/, 1);
  const document = parseDocument(entry, { schema: 'failsafe', logLevel: 'silent' });
  const value: unknown =
    document.errors.length + document.warnings.length === 0 && !/^- \*/m.test(entry) && document.toJS();
  return Array.isArray(value) ? (value as unknown[]) : [];
}

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const namesOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

export const revisionSurvey: Survey = {
  post_revisions(row, { histories }) {
    const [post, edit, yaml] = [row.number('post_id'), row.number('number'), row.text('modifications')];
    const history = histories.get(post) ?? { hasHidden: false, firstEdit: Infinity, firstTextEdit: Infinity };
    histories.set(post, history);
    history.hasHidden ||= row.is('hidden');
    if (/^:?(raw|title|tags):/m.test(yaml)) history.firstEdit = Math.min(history.firstEdit, edit);
    if (/^:?raw:/m.test(yaml)) history.firstTextEdit = Math.min(history.firstTextEdit, edit);

    // A clone does not keep the whole edit in memory, as a slice of it would.
    const [title, tags] = structuredClone([changeIn(yaml, 'title'), changeIn(yaml, 'tags')]);
    const before = textOf(title?.[0]);
    if (before && edit < (history.title?.edit ?? Infinity)) history.title = { edit, before };
    if (tags?.length && edit < (history.tags?.edit ?? Infinity)) history.tags = { edit, before: namesOf(tags[0]) };
  },
};

/** A hidden edit's text is also the "before" or "after" of its neighbours, so the post's whole history stays behind. */
function whyEditIsLeftOut(forum: Forum, post: Post): string | undefined {
  if (forum.histories.get(post.id)?.hasHidden) return 'revisions of posts that have a hidden one';
  if (forum.settings.get('edit_history_visible_to_public') === 'f' && !post.isWiki) {
    return 'revisions, which the site did not show to everyone';
  }
  return post.kind === 'comment' ? 'revisions of replies that became comments' : undefined;
}

export function* revisionRecords(row: Row, forum: Forum, tags: Tags, convert: TextConverter): Generator<ArchiveRecord> {
  const post = forum.posts.get(row.number('post_id'));
  const history = forum.histories.get(row.number('post_id'));
  if (!post?.kind || !history) return;
  const leftOut = whyEditIsLeftOut(forum, post);
  if (leftOut) return forum.skip(leftOut);

  const yaml = row.text('modifications');
  const [raw, title, names] = ['raw', 'title', 'tags'].map((field) => changeIn(yaml, field));
  if (!raw && !title && !names) return forum.skip('revisions that changed no text, title or tag');
  if (raw && textOf(raw[1]) === undefined) return forum.skip('revisions that could not be read');

  const version = (body?: string, heading?: string, tagNames?: string[]): ArchiveRecord<'revision'> => ({
    type: 'revision',
    post: post.id,
    body: body === undefined ? undefined : convert(body, post),
    format: post.isHtml ? 'html' : undefined,
    ...(post.kind === 'question' && {
      title: heading && withEmoji(heading),
      tags: tagNames?.flatMap((name) => tags.find(name) ?? []),
    }),
  });

  if (row.number('number') === (history.firstTextEdit < Infinity ? history.firstTextEdit : history.firstEdit)) {
    const first = version(textOf(raw?.[0]), history.title?.before, history.tags?.before);
    yield { ...first, author: post.author || undefined, created_at: momentOf(post.createdAt) };
  }
  yield {
    ...version(textOf(raw?.[1]), textOf(title?.[1]), names?.length ? namesOf(names[1]) : undefined),
    author: row.number('user_id') || undefined,
    // An earlier import into Discourse may have dated the post after its edits.
    created_at: momentOf(Math.max(row.time('created_at') ?? 0, (post.createdAt ?? 0) + row.number('number'))),
    summary: textOf(changeIn(yaml, 'edit_reason')?.[1]) || undefined,
  };
}
