import pLimit from 'p-limit';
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
    await this.db.driver.watch((topic) => {
      for (const [name, reload] of this.reloads) {
        if (topic === undefined || topic === name) void reload();
      }
    });
  }

  /** Runs `load` now, and again after each announcement of the topic, by any process. */
  async follow(topic: string, load: () => Promise<void>): Promise<void> {
    // One at a time, or a slow old load could overwrite a newer one.
    const inTurn = pLimit(1);
    this.reloads.set(topic, () =>
      inTurn(load).catch((err: unknown) => this.log.error({ err, topic }, 'Reload failed')),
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
}
