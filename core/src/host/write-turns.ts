import { setTimeout as delay } from 'node:timers/promises';
import { WRITE_MS } from '../kernel/database';
import { WorkQueue } from '../kernel/work-queue';

const LONG_WRITE_MS = 250;

/**
 * Plugins' SQL writes go one at a time, so a member's transaction has at most one ahead of it. A long one is followed
 * by a rest as long, in which members and other plugins write, but no plugin whose own last write was long.
 */
export class WriteTurns {
  private readonly queue = new WorkQueue({ atOnce: 1, maxWaiting: Infinity });
  private readonly slow = new Set<string>();
  private rest?: Promise<void>;

  /** `write` calls `onStart` when its own wait for the site's writers is over. */
  async run<Result>(slug: string, write: (onStart: () => void) => Promise<Result>): Promise<Result> {
    const mustRest = (): boolean => this.slow.has(slug) && this.rest !== undefined;
    for (;;) {
      if (mustRest()) await this.rest;
      const done = await this.queue.run(() => (mustRest() ? undefined : this.timed(slug, write)));
      if (done) return done.result;
    }
  }

  private async timed<Result>(
    slug: string,
    write: (onStart: () => void) => Promise<Result>,
  ): Promise<{ result: Result }> {
    let startedAt = Infinity;
    try {
      return { result: await write(() => (startedAt = performance.now())) };
    } finally {
      const took = performance.now() - startedAt;
      if (took > LONG_WRITE_MS) this.startRest(slug, Math.min(took, WRITE_MS));
      else this.slow.delete(slug);
    }
  }

  private startRest(slug: string, ms: number): void {
    this.slow.add(slug);
    const rest = delay(ms).then(() => void (this.rest === rest && (this.rest = undefined)));
    this.rest = rest;
  }
}
