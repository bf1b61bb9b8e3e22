import { SECOND } from '../../kernel/clock';
import { type SeparateConnections, type SqliteAccess, WRITE_MS } from '../../kernel/database';
import { LimitError, messageOf } from '../../kernel/errors';
import type { Channel } from './channel';

/** The process interrupts a write by itself. This is for one that cannot be interrupted, such as a single endless LIKE. */
const KILL_AFTER_MS = WRITE_MS + 500;
const CHECK_MS = 100;
const OVERRUN = `Its SQL write took more than ${WRITE_MS / SECOND} s, and could only be ended with its process`;
/** For as long as the site itself would wait for a command that is writing beside it. */
const KEEP_TRYING_MS = 15 * SECOND;

/** On SQLite a plugin writes from its own process, in a turn that the site lends it and ends by force if it must. */
export function guestWriter(
  { lendTurn }: SqliteAccess,
  channel: Channel,
  kill: (reason: Error) => void,
): SeparateConnections {
  const writeOnce: SeparateConnections['write'] = async (statements, onStart) => {
    // Time is counted in checks, each made after reading what has arrived, so the plugin is not blamed for a busy site.
    let [checks, askedAt] = [0, Infinity];
    let timer: NodeJS.Timeout | undefined;
    const ask = (method: string, input: unknown = null): Promise<unknown> => {
      askedAt = checks;
      return channel.request(method, input).finally(() => (askedAt = Infinity));
    };
    const check = (): void => {
      checks += 1;
      if (checks * CHECK_MS >= KILL_AFTER_MS && checks > askedAt + 1) kill(new LimitError(OVERRUN));
    };

    // Outside the turn, so that a process which is busy with something else keeps nobody waiting.
    await ask('sqlite.dataVersion');
    await lendTurn({
      onStart() {
        timer = setInterval(() => setImmediate(check), CHECK_MS);
        onStart();
      },
      dataVersion: () => ask('sqlite.dataVersion'),
      write: () => ask('sqlite.write', statements),
    }).finally(() => clearInterval(timer));
    return [];
  };

  return {
    async write(statements, onStart) {
      for (const endsAt = performance.now() + KEEP_TRYING_MS; ;) {
        try {
          return await writeOnce(statements, onStart);
        } catch (error) {
          if (!messageOf(error).startsWith('SQLITE_BUSY') || performance.now() > endsAt) throw error;
        }
      }
    },
    close: () => Promise.resolve(),
  };
}
