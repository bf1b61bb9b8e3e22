import type { PluginType } from '@askloom/sdk/contract';
import { column, defineTable, sql, type Reader, type Tx } from '../kernel/database';
import type { PluginFolder } from './plugin-folder';

/** A plugin has a row once an admin has switched it. Until then its manifest decides. */
const plugins = defineTable('plugins', { slug: column.text, enabled: column.flag });

const ONE_AT_A_TIME: PluginType[] = ['search'];

export async function readEnabled(db: Reader, installed: PluginFolder[]): Promise<PluginFolder[]> {
  const choices = new Map((await db.select(plugins, sql``)).map(({ slug, enabled }) => [slug, enabled]));
  return installed.filter(({ slug, manifest }) => choices.get(slug) ?? manifest.bundled?.enabled);
}

async function record(tx: Tx, { slug }: PluginFolder, enabled: boolean): Promise<void> {
  if (!(await tx.insertIfNew(plugins, { slug, enabled }))) await tx.update(plugins, { slug }, { enabled });
}

/** Enabling a plugin of a type that a site has only one of disables its rivals. */
export async function writeEnabled(
  tx: Tx,
  installed: PluginFolder[],
  plugin: PluginFolder,
  enabled: boolean,
): Promise<void> {
  const contested = enabled ? plugin.types.filter((type) => ONE_AT_A_TIME.includes(type)) : [];
  const rivals = installed.filter((other) => other !== plugin && other.types.some((type) => contested.includes(type)));
  for (const rival of rivals) await record(tx, rival, false);
  await record(tx, plugin, enabled);
}
