import { Busy, WorkQueue } from '../work-queue';
import { MAX_WAITING_WRITES, type WriteOptions } from './driver';
import type { SqliteConnection } from './sqlite-connection';

/** No further transaction joins a group that has run this long, so that the first in it get their replies. */
const GROUP_MS = 40;

const FIRST_SAVEPOINT = 'SAVEPOINT command';
const NEXT_SAVEPOINT = `RELEASE command; ${FIRST_SAVEPOINT}`;

interface Transaction extends WriteOptions {
  work: () => Promise<unknown>;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

/**
 * SQLite's one writer. Transactions that have waited together are committed together, with one sync to disk. Each runs
 * in a savepoint, so one that fails undoes only itself. None ends before the commit, since even a refusal may rest on
 * what the one before has written.
 */
export class SqliteWriter {
  /** Writers that wait inside SQLite fill the thread pool and stall the process, so they wait here. */
  private readonly turns = new WorkQueue({ atOnce: 1, maxWaiting: Infinity });
  private readonly waiting: Transaction[] = [];
  private hasAskedForTurn = false;
  private syncs = true;

  constructor(private readonly connection: SqliteConnection) {}

  /** For what needs the file to itself. Transactions that were waiting before it go first. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.turns.run(work);
  }

  transaction<Result>(work: () => Promise<Result>, { unsynced }: WriteOptions = {}): Promise<Result> {
    return new Promise<unknown>((resolve, reject) => {
      if (this.waiting.length >= MAX_WAITING_WRITES) throw new Busy();
      this.waiting.push({ work, unsynced, resolve, reject });
      this.askForTurn();
    }) as Promise<Result>;
  }

  close(): Promise<void> {
    return this.inTurn(async () => {
      while (this.waiting.length > 0) await this.commitGroup(this.waiting);
      await this.connection.close();
    });
  }

  private askForTurn(): void {
    if (this.hasAskedForTurn || this.waiting.length === 0) return;
    this.hasAskedForTurn = true;
    void this.inTurn(() => this.commitGroup(this.waiting)).then(() => {
      this.hasAskedForTurn = false;
      this.askForTurn();
    });
  }

  /** Takes transactions from the front of the line, and ends each of them one way or the other. */
  private async commitGroup(line: Transaction[]): Promise<void> {
    const first = line.shift();
    if (!first) return;
    const group = [first];
    try {
      await this.setSyncing(!first.unsynced || line.some(({ unsynced }) => !unsynced));
      const endings = await this.connection.transaction(async () => {
        const endsAt = performance.now() + GROUP_MS;
        // With nobody to spare, the first needs no savepoint.
        let savepoint = line.length > 0 ? FIRST_SAVEPOINT : undefined;
        const results = [await this.attempt(first, savepoint)];
        for (let next; performance.now() < endsAt && (next = this.nextToJoin(line));) {
          group.push(next);
          savepoint = savepoint ? NEXT_SAVEPOINT : FIRST_SAVEPOINT;
          results.push(await this.attempt(next, savepoint));
        }
        return results;
      });
      for (const end of endings) end();
    } catch (error) {
      // The whole transaction has gone, as when the disk fills. Alone, only those at fault fail again.
      if (group.length === 1) first.reject(error);
      else for (const transaction of group) await this.commitGroup([transaction]);
    }
  }

  /** A group that began without syncing cannot change its mind. */
  private nextToJoin(line: Transaction[]): Transaction | undefined {
    return this.syncs || line[0]?.unsynced ? line.shift() : undefined;
  }

  /** Returns how to end the transaction once the group has committed. */
  private async attempt({ work, resolve, reject }: Transaction, savepoint?: string): Promise<() => void> {
    if (savepoint) await this.connection.runScript(savepoint);
    try {
      const result = await work();
      return () => resolve(result);
    } catch (error) {
      if (!savepoint) throw error;
      // This fails if SQLite has rolled everything back.
      await this.connection.run('ROLLBACK TO command').catch(() => Promise.reject(error as Error));
      return () => reject(error);
    }
  }

  private async setSyncing(syncs: boolean): Promise<void> {
    if (syncs !== this.syncs) await this.connection.runScript(`PRAGMA synchronous = ${syncs ? 'FULL' : 'NORMAL'}`);
    this.syncs = syncs;
  }
}
