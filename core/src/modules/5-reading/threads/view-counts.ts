import { LRUCache } from 'lru-cache';
import { MINUTE, SECOND } from '../../../kernel/clock';
import { isIn, raw, sql, UNSYNCED, updateAll } from '../../../kernel/database';
import type { Caller, Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { hotScoreOf, type Question, questions } from '../../3-content/questions';

const REPEAT_AFTER_MS = 15 * MINUTE;
const FLUSH_MS = 2 * SECOND;
const REMEMBERED_VIEWS = 100_000;
const REMEMBERED_TOTALS = 10_000;

/** Counts one view per viewer and question in a quarter of an hour, and writes the counts in batches. */
export class ViewCounts {
  /** The oldest first. */
  private readonly seen = new Map<string, { at: number; claimable: boolean }>();
  /** While a batch is being written, its views are neither pending nor in the row that a request has read. */
  private readonly shown = new LRUCache<number, number>({ max: REMEMBERED_TOTALS, ttl: MINUTE });
  private pending = new Map<number, number>();

  constructor(private readonly site: Site) {
    const timer = setInterval(() => {
      this.forgetOldViews();
      void this.flush();
    }, FLUSH_MS);
    site.stopping.tapPromise('views', () => {
      clearInterval(timer);
      return this.flush();
    });
  }

  /** Counts this view, and returns the question's total, with the views that the database does not have yet. */
  count({ id, viewCount }: Pick<Question, 'id' | 'viewCount'>, viewer: Viewer, caller: Caller): number {
    const added = Number(this.isNewView(id, viewer, caller));
    if (added) this.add(id, added);
    const total = Math.max(viewCount + (this.pending.get(id) ?? 0), (this.shown.get(id) ?? 0) + added);
    if (added) this.shown.set(id, total);
    return total;
  }

  /** Counts the view of a visitor who is sent a page that was rendered for another. */
  counterFor({ id, viewCount }: Question): (visitor: Caller) => void {
    return (visitor) => void this.count({ id, viewCount }, undefined, visitor);
  }

  private isNewView(questionId: number, viewer: Viewer, { ip, forPage, isPrefetch, forPlugin }: Caller): boolean {
    const now = this.site.clock();
    const recent = (key: string): { claimable: boolean } | undefined => {
      const view = this.seen.get(key);
      return view && now - view.at < REPEAT_AFTER_MS ? view : undefined;
    };
    const byAddress = `${questionId} at ${ip}`;
    const key = viewer ? `${questionId} by ${viewer.id}` : byAddress;

    if (isPrefetch || forPlugin || viewer?.bot || recent(key)) return false;

    // A member whose cookie has gone first gets a visitor's page at their address, and that was this same view.
    const pageView = forPage ? undefined : recent(byAddress);
    this.seen.delete(key);
    this.seen.set(key, { at: now, claimable: forPage });
    if (!pageView?.claimable) return true;
    pageView.claimable = false;
    return false;
  }

  private forgetOldViews(): void {
    const since = this.site.clock() - REPEAT_AFTER_MS;
    for (const [key, { at }] of this.seen) {
      if (at > since && this.seen.size <= REMEMBERED_VIEWS) return;
      this.seen.delete(key);
    }
  }

  private add(questionId: number, views: number): void {
    this.pending.set(questionId, (this.pending.get(questionId) ?? 0) + views);
  }

  private async flush(): Promise<void> {
    const { site, pending: batch } = this;
    if (batch.size === 0) return;
    this.pending = new Map();
    try {
      await site.db.write(async (tx) => {
        const forUpdate = raw(tx.dialect === 'postgres' ? 'FOR NO KEY UPDATE' : '');
        const viewed = await tx.select(questions, sql`WHERE id ${isIn([...batch.keys()])} ORDER BY id ${forUpdate}`);
        const changes = viewed.map((question) => {
          const viewCount = question.viewCount + (batch.get(question.id) ?? 0);
          return { id: question.id, viewCount, hotScore: hotScoreOf({ ...question, viewCount }, site.clock()) };
        });
        await updateAll(tx, questions, changes);
        // View counts may lag, or a site that is being read could cache nothing.
        tx.writes.clear();
      }, UNSYNCED);
    } catch (err) {
      site.log.warn({ err }, 'Cannot write view counts; they wait for the next batch');
      for (const [id, views] of batch) this.add(id, views);
    }
  }
}
