// The small facts about one install that its posts' records need.
import type { ArchiveRecord } from '@askloom/sdk/server';
import { bare } from './installs';
import type { Row } from './row';

/** Who may do something. Lower is stricter. */
export const PERMIT = { all: 150, confirmed: 110, approved: 103, moderators: 40 };

export interface Category {
  parent: number;
  title: string;
  slug: string;
  description: string;
}

export class Site {
  readonly options = new Map<string, string>();
  readonly categories = new Map<number, Category>();
  /** Why questions were closed, by the id of the note. */
  readonly closeNotes = new Map<number, string>();
  /** The extra field of the question form, by question. */
  readonly extras = new Map<number, string>();
  /** Who has a tag among their favourites, by the id of its word. */
  readonly tagFans = new Map<number, string[]>();

  /** Only the main one's ids are taken as they are, and only its addresses redirect. */
  constructor(
    readonly prefix: string,
    readonly isMain: boolean,
    private readonly hasSiblings: boolean,
  ) {}

  postId(id: number): string | number {
    return this.isMain ? id : `${bare(this.prefix)}${id}`;
  }

  /** An option that was never set may be stored as empty. */
  get permit(): number {
    const stored = this.options.get('permit_view_q_page');
    return stored ? Number(stored) || 0 : PERMIT.all;
  }

  /** Levels and points have no counterpart here, so a site that asked for them is for staff only. */
  private get readers(): 'everyone' | 'members' | 'staff' | undefined {
    if (this.permit >= PERMIT.all) return 'everyone';
    if (this.permit >= PERMIT.confirmed || this.permit === PERMIT.approved) return 'members';
    return this.permit >= PERMIT.moderators ? 'staff' : undefined;
  }

  /** Undefined if the default space will do. */
  get space(): ArchiveRecord<'space'> | undefined {
    const { readers, hasSiblings } = this;
    if (!hasSiblings && (readers === 'everyone' || readers === 'members')) return undefined;
    const label = bare(this.prefix).replace(/^qa_(?=.)|_$/g, '');
    return {
      type: 'space',
      id: bare(this.prefix) || 'site',
      name: hasSiblings ? label : this.options.get('site_title') || label,
      description: hasSiblings ? this.options.get('site_title') : undefined,
      grants: readers ? [{ group: readers, level: 'ask' }] : [],
    };
  }

  /** By table, what to note of each row. */
  survey(): Record<string, (row: Row) => unknown> {
    return {
      options: (row) => this.options.set(row.text('title'), row.text('content')),
      categories: (row) =>
        this.categories.set(row.number('categoryid'), {
          parent: row.number('parentid'),
          title: row.text('title'),
          slug: row.text('tags'),
          description: row.text('content'),
        }),
      posts: (row) => row.text('type') === 'NOTE' && this.closeNotes.set(row.number('postid'), row.text('content')),
      postmetas: (row) =>
        row.text('title') === 'qa_q_extra' && this.extras.set(row.number('postid'), row.text('content')),
      userfavorites: (row) => {
        if (row.text('entitytype') !== 'T') return;
        const fans = this.tagFans.get(row.number('entityid')) ?? [];
        fans.push(row.text('userid'));
        this.tagFans.set(row.number('entityid'), fans);
      },
    };
  }
}
