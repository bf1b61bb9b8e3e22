import { archiveLink, type ArchiveRecord } from '@askloom/sdk/server';
import type { Blobs } from './blobs';
import { type CategoryTag, categoryTags } from './categories';
import type { Conversion } from './conversion';
import type { Row } from './row';
import type { Site } from './site';

type Text = Pick<ArchiveRecord<'answer'>, 'body' | 'format'>;

const STATUSES = { '': 'published', _HIDDEN: 'deleted', _QUEUED: 'held' } as const;
const MOST_TAGS = 5;

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Adds a paragraph in HTML, which is good Markdown too. */
function withParagraph({ body, format }: Text, html: string): Text {
  if (format !== 'text') return { body: `${body}\n\n<p>${html}</p>`, format };
  const own = escapeHtml(body)
    .replace(/(?<=^|\s) /gm, '&nbsp;')
    .replace(/https?:\/\/\S*[^\s.,:!?)]/g, '<a href="$&">$&</a>')
    .replaceAll('\n', '<br>');
  return { body: `<p>${own}</p><p>${html}</p>`, format: 'html' };
}

/** The records of one install's posts. */
export class Posts {
  readonly categories: Map<number, CategoryTag>;
  private readonly tags = new Set<string>();
  private readonly space: string | number | undefined;

  constructor(
    private readonly site: Site,
    private readonly blobs: Blobs,
    private readonly conversion: Conversion,
  ) {
    this.categories = categoryTags(site);
    this.space = site.space?.id;
  }

  private textOf(row: Row): Text {
    const [format, content] = [row.text('format'), row.text('content')];
    if (format === 'html' || format === 'markdown') return { body: this.blobs.relink(content), format };
    if (format) this.conversion.skip(`markup in the unknown format "${format}", whose posts come as plain text`);
    return { body: content, format: 'text' };
  }

  private questionTextOf(row: Row, own: Text): Text {
    const { options, extras } = this.site;
    let text = own;
    const extra = extras.get(row.number('postid'));
    if (extra && options.get('extra_field_display') === '1') {
      text = withParagraph(text, escapeHtml(`${options.get('extra_field_label') ?? ''} ${extra}`.trim()));
    } else if (extra) {
      this.conversion.skip("values of the question form's extra field, which was not shown");
    }
    if (!row.has('parentid')) return text;
    const link = archiveLink('post', this.site.postId(row.number('parentid')));
    const line = `Follows up on [this answer](${link}).`;
    if (text.format === 'markdown') return { ...text, body: `${text.body}\n\n${line}` };
    return withParagraph(text, `Follows up on <a href="${link}">this answer</a>.`);
  }

  /** The categories above its own are added while there is room. */
  private tagsOf(row: Row): string[] {
    const own = row
      .text('tags')
      .split(',')
      .flatMap((name) => name.trim() || []);
    for (const name of own) if (!this.tags.has(name)) this.tags.add(structuredClone(name));
    const category = this.categories.get(row.number('categoryid'));
    const tags = new Set(category ? [category.name, ...own] : own);
    for (const name of category?.above ?? []) if (tags.size < MOST_TAGS) tags.add(name);
    return [...tags];
  }

  private closureOf(row: Row): Partial<ArchiveRecord<'question'>> {
    if (!row.has('closedbyid')) return {};
    const note = this.site.closeNotes.get(row.number('closedbyid'));
    const closedAt = row.text('updatetype') === 'C' ? this.conversion.moment(row.text('updated')) : undefined;
    return note === undefined
      ? { closed_at: closedAt, close_reason: 'duplicate', duplicate_of: this.site.postId(row.number('closedbyid')) }
      : { closed_at: closedAt, close_reason: 'other', close_note: note };
  }

  private recordOf(row: Row): ArchiveRecord | undefined {
    const { site, conversion } = this;
    const [, kind, state = ''] = /^([QAC])(_HIDDEN|_QUEUED)?$/.exec(row.text('type')) ?? [];
    if (!kind) {
      if (row.text('type') !== 'NOTE') conversion.skip('posts of an unknown type');
      return undefined;
    }
    const text = this.textOf(row);
    const post = {
      id: site.postId(row.number('postid')),
      ...text,
      ...(row.has('userid') ? { author: row.text('userid') } : { author_name: row.text('name').trim() || 'Anonymous' }),
      created_at: conversion.moment(row.text('created')),
      status: STATUSES[state as keyof typeof STATUSES],
      score: row.number('upvotes') - row.number('downvotes'),
    };
    const parent = site.postId(row.number('parentid'));
    if (kind === 'C') return { type: 'comment', ...post, post: parent };

    // An old schema does not say what kind an update was.
    const edited = ['E', 'T', ''].includes(row.text('updatetype')) && {
      edited_at: conversion.moment(row.text('updated')),
      editor: row.text('lastuserid') || undefined,
    };
    if (kind === 'A') return { type: 'answer', ...post, ...edited, question: parent };
    return {
      type: 'question',
      ...post,
      ...edited,
      ...this.questionTextOf(row, text),
      ...this.closureOf(row),
      title: row.text('title'),
      tags: this.tagsOf(row),
      space: this.space,
      views: row.number('views'),
      accepted_answer: row.has('selchildid') ? site.postId(row.number('selchildid')) : undefined,
    };
  }

  *records(row: Row): Generator<ArchiveRecord> {
    const record = this.recordOf(row);
    if (!record) return;
    yield record;
    const id = row.number('postid');
    if (this.site.isMain) yield { type: 'address', path: `/${id}`, post: id };
  }

  /** To be called after all posts. */
  *tagRecords(): Generator<ArchiveRecord> {
    const spaces = this.space === undefined ? undefined : [this.space];
    for (const { name, title, slug, description, path } of this.categories.values()) {
      yield { type: 'tag', name, display_name: name === slug ? title : undefined, description, format: 'text', spaces };
      const address = `/questions/${path.map(encodeURIComponent).join('/')}`;
      if (this.site.isMain) yield { type: 'address', path: address, tag: name };
    }
    if (this.site.isMain) for (const tag of this.tags) yield* this.conversion.addresses('tag', tag, { tag });
  }
}
