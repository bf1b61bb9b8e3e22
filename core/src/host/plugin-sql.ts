import type { Statement } from '@askloom/sdk/contract';
import {
  camelCased,
  driverCode,
  invalidatesCache,
  type SeparateConnections,
  tablesWrittenBy,
} from '../kernel/database';
import type { Instance } from './instance';
import type { PluginHost } from './plugin-host';
import { ensureMayRun } from './sql-access';
import { WriteTurns } from './write-turns';

const READ_ONLY = '25006';

type Rows = Record<string, unknown>[];

/** Plugins' own statements, which run on connections of their own. */
export function provideSql(host: PluginHost): void {
  const { services } = host;
  const { db } = host.kernel;
  const turns = new WriteTurns();

  const write = async ({ plugin }: Instance, connections: SeparateConnections, given: Statement[]): Promise<Rows> => {
    const statements = given.map(({ text, values = [] }) => ({ text, values }));
    const rows = await turns.run(plugin.slug, (onStart) => connections.write(statements, onStart));
    // Nothing of a plugin's own tables is cached. A write to the site's has to be announced.
    const written = statements.flatMap(({ text }) => tablesWrittenBy(text));
    const cached = written.filter((table) => !table.startsWith('plugin_') && invalidatesCache(table));
    if (cached.length > 0) await db.write((tx) => Promise.resolve(cached.forEach((table) => tx.note({ table }))));
    return rows;
  };

  services.provide('sql.write', async ({ statements }, instance, connections) => {
    await ensureMayRun(host, instance.plugin, statements);
    await write(instance, connections, statements);
  });
  services.provide('sql.read', async ({ text, values = [] }, instance, connections) => {
    await ensureMayRun(host, instance.plugin, [{ text }]);
    // On SQLite a plugin reads in its own process, and has only asked whether it may.
    if (!connections.read) return [];
    const rows = await connections.read({ text, values }).catch((error: unknown) => {
      // Such as INSERT … RETURNING. It can hold locks, so it has the limits of a write.
      if (driverCode(error) === READ_ONLY) return write(instance, connections, [{ text, values }]);
      throw error;
    });
    return camelCased(rows);
  });
}
