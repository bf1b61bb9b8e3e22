import type { Statement } from '@askloom/sdk/contract';
import type { PluginFolder } from './plugin-folder';
import type { PluginHost } from './plugin-host';
import { tablesUsedBy } from './sql-tables';

/** The site's tables that neither hold nor name posts. */
const OPEN_TABLES = ['users', 'reputations', 'settings'];

const lettersOf = (name: string): string => name.replace(/[-_]/g, '');

/** The longest slug that fits decides, so `plugin_search_database_entries` is not the table of a plugin called `search`. */
function ownerOf(table: string, slugs: string[]): string | undefined {
  const fitting = slugs.filter((slug) => lettersOf(table).startsWith(lettersOf(`plugin_${slug}`)));
  return table.startsWith('plugin_') ? fitting.sort((a, b) => b.length - a.length)[0] : undefined;
}

/** Keeps restricted posts from a plugin that has not been granted them. This contains mistakes, not hostile code. */
export async function ensureMayRun(host: PluginHost, plugin: PluginFolder, statements: Statement[]): Promise<void> {
  if (plugin.manifest.permissions?.includes('restricted') || !(await host.hasRestrictedContent())) return;

  const slugs = [plugin.slug, ...host.states().map((state) => state.plugin.slug)];
  const foreign = [...new Set(statements.map(({ text }) => text))]
    .flatMap(tablesUsedBy)
    .filter((table) => !OPEN_TABLES.includes(table) && ownerOf(table, slugs) !== plugin.slug);
  if (foreign.length === 0) return;

  // The rest are functions, the database's own catalogues, or mistakes that the database will name.
  const existing = (await host.kernel.db.driver.tableNames()).map((name) => name.toLowerCase());
  const closed = foreign.find((table) => existing.includes(table));
  if (closed)
    throw new Error(
      `The table "${closed}" needs the permission "restricted" in plugin.json, because this site has a restricted space`,
    );
}
