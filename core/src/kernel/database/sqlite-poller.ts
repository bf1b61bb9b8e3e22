import type { Guest, Watcher } from './driver';
import type { SqliteConnection } from './sqlite-connection';

export const POLL_MS = 100;

/** Notices what other processes commit, such as a command that is run beside the site. */
export class Poller {
  private readonly versions = new Map<unknown, unknown>();
  /** The writer's, which changes only with another connection's commit. */
  private dataVersion: unknown;
  private guestsTurn?: Promise<void>;
  private timer?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly writer: SqliteConnection,
    private readonly reader: SqliteConnection,
  ) {}

  async start(watcher: Watcher): Promise<void> {
    await this.look(watcher);
    watcher.onListening(true);
    this.lookLater(watcher);
  }

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  /** Keeps a guest's write from being taken for news, which empties every cache, unless someone else wrote too. */
  async overlooking(guest: Guest): Promise<void> {
    const turn = this.withGuest(guest);
    this.guestsTurn = turn.catch(() => undefined);
    await turn;
  }

  private async withGuest(guest: Guest): Promise<void> {
    const before = await guest.dataVersion();
    const wasUpToDate = (await this.writer.dataVersion()) === this.dataVersion;
    await guest.write();
    const now = await this.writer.dataVersion();
    if (wasUpToDate && (await guest.dataVersion()) === before) this.dataVersion = now;
  }

  /** Returns the topics that have changed. */
  private async look(watcher: Watcher): Promise<string[]> {
    const now = await this.writer.dataVersion();
    if (now === this.dataVersion) return [];
    // It may be the write of a guest whose turn is not over.
    const known = this.dataVersion;
    await this.guestsTurn;
    if (this.dataVersion !== known) return [];
    watcher.onWrites();
    const rows = await this.reader.run('SELECT topic, version FROM changes');
    const changed = rows.filter(({ topic, version }) => this.versions.get(topic) !== version);
    for (const { topic, version } of changed) this.versions.set(topic, version);
    this.dataVersion = now;
    return changed.map(({ topic }) => String(topic));
  }

  /** One at a time, and one that fails loses nothing: the next compares the same versions. */
  private lookLater(watcher: Watcher): void {
    if (this.stopped) return;
    const lookAndTell = async (): Promise<void> => {
      for (const topic of await this.look(watcher).catch(() => [])) watcher.onSignal(topic);
      this.lookLater(watcher);
    };
    this.timer = setTimeout(() => void lookAndTell(), POLL_MS);
  }
}
