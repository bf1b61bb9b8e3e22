import pLimit from 'p-limit';
import { SECOND } from './clock';
import type { Database, Tx } from './database';
import type { Log } from './log';

/** The one channel through which whatever is kept in memory learns that the database has changed. */
export class Changes {
  private readonly reloads = new Map<string, () => Promise<void>>();

  constructor(
    private readonly db: Database,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    const { driver, cache } = this.db;
    await driver.watch({
      onSignal: (topic) => {
        for (const [name, reload] of this.reloads) if (topic === undefined || topic === name) void reload();
      },
      onWrites: (writes) => cache.invalidate(writes),
      onListening: (isListening) => cache.setListening(isListening),
    });
  }

  /** Runs `load` now, and again after each announcement of the topic, by any process. */
  async follow(topic: string, load: () => Promise<void>): Promise<void> {
    // One at a time, or a slow old load could overwrite a newer one.
    const inTurn = pLimit(1);
    this.reloads.set(topic, () =>
      inTurn(load)
        .catch((err: unknown) => this.retryLater(topic, err))
        // A reply may have been made from the old state since the write.
        .finally(() => this.db.cache.invalidate()),
    );
    await inTurn(load);
  }

  /** This process reloads before the write returns, so a writer sees their write. Others follow within a second. */
  async announce(tx: Tx, topic: string): Promise<void> {
    await this.db.driver.signal(tx.session, topic);
    tx.afterCommit(() => this.reloads.get(topic)?.());
  }

  stop(): void {
    this.reloads.clear();
  }

  private retryLater(topic: string, err: unknown): void {
    this.log.error({ err, topic }, 'Reload failed');
    setTimeout(() => void this.reloads.get(topic)?.(), SECOND).unref();
  }
}
