import { setTimeout as delay } from 'node:timers/promises';
import type { Statement } from '@askloom/sdk/contract';
import {
  camelCased,
  type Database,
  driverCode,
  invalidatesCache,
  type SeparateConnections,
  tablesWrittenBy,
} from '../kernel/database';
import { WorkQueue } from '../kernel/work-queue';
import type { Services } from './services';

/** After a write that took longer than this, no plugin writes for as long again. */
const LONG_WRITE_MS = 250;
const READ_ONLY = '25006';

type Rows = Record<string, unknown>[];

/** Plugins' own statements, which run on connections of their own. */
export function provideSql(services: Services, db: Database): void {
  // One at a time, and with rests, so a member's command meets at most one long write, even if it has several transactions.
  const turns = new WorkQueue({ atOnce: 1, maxWaiting: Infinity });
  let restsUntil = 0;

  const inTurn = (work: () => Promise<Rows>): Promise<Rows> =>
    turns.run(async () => {
      if (restsUntil > performance.now()) await delay(restsUntil - performance.now());
      const startedAt = performance.now();
      return work().finally(() => {
        const took = performance.now() - startedAt;
        if (took > LONG_WRITE_MS) restsUntil = performance.now() + took;
      });
    });

  const write = async (connections: SeparateConnections, statements: Statement[]): Promise<Rows> => {
    const rows = await inTurn(() => connections.write(statements.map(({ text, values = [] }) => ({ text, values }))));
    // Nothing of a plugin's own tables is cached. A write to the site's has to be announced.
    const written = statements.flatMap(({ text }) => tablesWrittenBy(text));
    const cached = written.filter((table) => !table.startsWith('plugin_') && invalidatesCache(table));
    if (cached.length > 0) await db.write((tx) => Promise.resolve(cached.forEach((table) => tx.written.add(table))));
    return rows;
  };

  services.provide('sql.write', async ({ statements }, _, connections) => void (await write(connections, statements)));
  services.provide('sql.read', async ({ text, values = [] }, _, connections) => {
    if (!connections.read) throw new Error('On SQLite, a plugin reads in its own process');
    const rows = await connections.read({ text, values }).catch((error: unknown) => {
      // Such as INSERT … RETURNING. It can hold locks, so it has the limits of a write.
      if (driverCode(error) === READ_ONLY) return write(connections, [{ text, values }]);
      throw error;
    });
    return camelCased(rows);
  });
}
