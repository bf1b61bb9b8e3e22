// A database can hold several installs of Question2Answer, each under a prefix, and they can share their members.
import { ImportError } from '@askloom/sdk/server';
import type { Table } from './parser';

/** Prefixes here begin with the database, if the dump names it. */
interface Choice {
  /** The largest first. */
  prefixes: string[];
  /** Undefined if another system, such as WordPress, keeps the accounts. */
  usersPrefix?: string;
  notes: string[];
}

const databaseOf = (prefix: string): string => prefix.slice(0, prefix.indexOf('.') + 1);
export const bare = (prefix: string): string => prefix.slice(prefix.indexOf('.') + 1);

function prefixesOf(tables: Map<string, Table>, suffix: string, column: string): string[] {
  const found = [...tables.values()].filter(({ name, columns }) => name.endsWith(suffix) && columns.has(column));
  return found.map(({ name }) => name.slice(0, -suffix.length));
}

function usersPrefixOf(tables: Map<string, Table>, prefix: string): string | undefined {
  const candidates = prefixesOf(tables, 'users', 'passcheck').filter(
    (other) => databaseOf(other) === databaseOf(prefix),
  );
  if (candidates.includes(prefix)) return prefix;
  // Another system's ids have another type.
  const idType = tables.get(`${prefix}posts`)?.columns.get('userid') ?? '';
  if (idType && !/^int(\(\d+\))? unsigned/i.test(idType)) return undefined;
  const enclosing = candidates.filter((other) => prefix.startsWith(other)).sort((a, b) => b.length - a.length);
  const ownerless = candidates.filter((other) => !tables.has(`${other}posts`));
  return ownerless.length === 1
    ? ownerless[0]
    : (enclosing[0] ?? (candidates.length === 1 ? candidates[0] : undefined));
}

/** By default, the install with the most posts and all that share its members. */
export function chooseInstalls(tables: Map<string, Table>, given: string | undefined, dumpName: string): Choice {
  const postsOf = (prefix: string): number => tables.get(`${prefix}posts`)?.rowCount ?? 0;
  const all = prefixesOf(tables, 'posts', 'selchildid').sort((a, b) => postsOf(b) - postsOf(a));
  const shown = (prefix: string): string => (new Set(all.map(databaseOf)).size > 1 ? prefix : bare(prefix));
  const listed = (prefixes: string[]): string =>
    prefixes
      .slice(0, 20)
      .map((prefix) => `${shown(prefix)} (${postsOf(prefix)} ${postsOf(prefix) === 1 ? 'post' : 'posts'})`)
      .join(', ');
  if (all.length === 0) {
    throw new ImportError(`${dumpName} is no dump of Question2Answer: it has no table like qa_posts with its columns.`);
  }

  const isGiven = (prefix: string): boolean =>
    [prefix, bare(prefix)].some((name) => [given, `${given}_`].includes(name));
  const main = given ? all.find(isGiven) : all[0];
  if (main === undefined)
    throw new ImportError(`${dumpName} has no site with the prefix ${given}. It has ${listed(all)}.`);
  const usersPrefix = usersPrefixOf(tables, main);
  const isSibling = (prefix: string): boolean =>
    usersPrefix !== undefined && postsOf(prefix) > 0 && usersPrefixOf(tables, prefix) === usersPrefix;
  const prefixes = all.filter((prefix) => prefix === main || (!given && isSibling(prefix)));

  // Without its options, nothing would say whether a site is private.
  const lacking = prefixes.find((prefix) => !tables.has(`${prefix}options`));
  if (lacking !== undefined) {
    throw new ImportError(`${dumpName} is cut short or incomplete: it has no table ${bare(lacking)}options.`);
  }

  const others = all.filter((prefix) => !prefixes.includes(prefix));
  const notes = [
    prefixes.length > 1 &&
      `These sites share their members, and each becomes a space: ${listed(prefixes)}. Only the first one's old addresses redirect. The option prefix takes one site alone.`,
    others.length > 0 && `The dump has other sites, which the option prefix can choose: ${listed(others)}.`,
    usersPrefix !== undefined &&
      usersPrefix !== main &&
      `The members are from the shared table ${bare(usersPrefix)}users.`,
    usersPrefix === undefined &&
      'The dump has no table of members, as when WordPress or another system keeps them. Each gets an account named by their id, without an address.',
  ];
  return { prefixes, usersPrefix, notes: notes.filter((note) => note !== false) };
}
