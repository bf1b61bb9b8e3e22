import type { SeparateConnections } from './driver';
import { deadlineIn, WRITE_MS } from './separate-limits';
import type { Statement } from './sql';
import { PRAGMAS, SqliteConnection } from './sqlite-connection';

/** Runs `work` while none of the site's own transactions is open. */
type InTurn = (connection: SqliteConnection, work: () => Promise<void>) => Promise<void>;

export function separateWriter(file: string, inTurn: InTurn): SeparateConnections {
  const closing = new AbortController();
  let connection: SqliteConnection | undefined;
  let writing: Promise<unknown> = Promise.resolve();

  const perform = (own: SqliteConnection, statements: Statement[]): Promise<void> => {
    const checkTime = deadlineIn(WRITE_MS);
    const check = (): void => (closing.signal.throwIfAborted(), checkTime());
    return own.watching(check, async () => {
      for (const statement of statements) {
        check();
        await own.perform(statement);
      }
    });
  };

  const write = async (statements: Statement[]): Promise<void> => {
    closing.signal.throwIfAborted();
    const own = (connection ??= await SqliteConnection.open(file, [...PRAGMAS, 'foreign_keys = ON']));
    await inTurn(own, () => own.transaction(() => perform(own, statements)));
  };

  return {
    write(statements) {
      const written = writing.then(() => write(statements));
      writing = written.catch(() => undefined);
      return written.then(() => []);
    },
    async close() {
      closing.abort();
      await writing;
      await connection?.close();
    },
  };
}
