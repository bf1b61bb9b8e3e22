import { ARCHIVE_VERSION, type ArchiveRecord, type Importer } from '@askloom/sdk/server';
import { activityReaders, type Readers } from './activity';
import { ADDRESS_RULES, urlsOf } from './addresses';
import { Blobs } from './blobs';
import { Conversion } from './conversion';
import { dumpFilesOf, openDump } from './dump';
import { bare, chooseInstalls } from './installs';
import { Members } from './members';
import type { Table } from './parser';
import { Posts } from './posts';
import type { Row } from './row';
import { PERMIT, Site } from './site';

/** Its own tables may come long after another program's, so any dump of MySQL's is taken for one. */
const MYSQL_DUMP =
  /^\W{0,3}(-- (MySQL|MariaDB|phpMyAdmin SQL|Adminer .*) dump|(CREATE TABLE|INSERT INTO)[\w ]*`|"?selchildid\b)/im;

const UNREAD_TABLES = {
  messages: 'private and wall messages',
  pages: 'custom pages and links',
  userlogins: 'links to outside logins',
  userlevels: "members' higher levels within a category",
};

const under = <Value>(prefix: string | undefined, byTable: Record<string, Value>): [string, Value][] =>
  prefix === undefined ? [] : Object.entries(byTable).map(([table, value]) => [prefix + table, value]);

function* leftBehind(
  tables: Map<string, Table>,
  prefixes: string[],
  blobs: Blobs,
  conversion: Conversion,
): Generator<ArchiveRecord> {
  for (const [table, what] of prefixes.flatMap((prefix) => under(prefix, UNREAD_TABLES))) {
    conversion.skip(what, tables.get(table)?.rowCount ?? 0);
  }
  conversion.skip('files that are neither in the dump nor beside it', blobs.missing);
  for (const [what, count] of conversion.skipped) yield { type: 'skipped', what, count };
  if (blobs.missing === 0) return;
  const text =
    'The site kept files in a folder, its QA_BLOBS_DIRECTORY. To bring them, import a zip of it and the dump.';
  yield { type: 'note', text };
}

export const importer: Importer = {
  async recognizes(source) {
    const [file] = dumpFilesOf(source);
    return file !== undefined && MYSQL_DUMP.test((await source.head(file)).toString('latin1'));
  },

  async *convert(source, options) {
    const dump = openDump(source);
    const tables = await dump.tables();
    const { prefixes, usersPrefix, notes } = chooseInstalls(tables, options.prefix, dump.name);
    const allPrefixes = [...new Set([...prefixes, usersPrefix ?? []].flat())];
    const conversion = new Conversion(options['time-zone']);
    const sites = prefixes.map((prefix, at) => new Site(prefix, at === 0, prefixes.length > 1));
    const [members, blobs] = [new Members(conversion), new Blobs(source.files, conversion)];

    const surveys = new Map<string, (row: Row) => unknown>([
      ...sites.flatMap((site) => under(site.prefix, site.survey())),
      ...under(usersPrefix, members.survey()),
      ...allPrefixes.flatMap((prefix) => under(prefix, { blobs: (row: Row) => blobs.note(row) })),
    ]);
    for await (const rows of dump.rows(surveys.keys())) for (const row of rows) surveys.get(row.table)?.(row);

    const siteUrl = sites[0]?.options.get('site_url');
    yield {
      type: 'archive',
      version: ARCHIVE_VERSION,
      // A site's address can change, but not when it was installed.
      source: `question2answer:${prefixes.map(bare).sort().join('+').slice(0, 100)}:${members.firstCreated || siteUrl}`,
      urls: urlsOf(options['source-url'], siteUrl),
      private: sites.every(({ permit }) => permit < PERMIT.all),
      skip_orphans: true,
    };
    for (const text of notes) yield { type: 'note', text };
    yield* ADDRESS_RULES;

    const readers = new Map<string, Readers[string]>([
      ...under(usersPrefix, { userprofile: (row: Row) => members.withProfile(row) }),
      ...allPrefixes.flatMap((prefix) => under(prefix, { blobs: (row: Row) => blobs.records(row) })),
    ]);
    const postsOfSites: Posts[] = [];
    for (const site of sites) {
      members.holdBack(site);
      if (site.space) yield site.space;
      const posts = new Posts(site, blobs, conversion);
      postsOfSites.push(posts);
      const own = { ...activityReaders(site, posts.categories, conversion), posts: (row: Row) => posts.records(row) };
      for (const [table, reader] of under(site.prefix, own)) readers.set(table, reader);
    }

    for await (const rows of dump.rows(readers.keys())) {
      for (const row of rows) {
        if (usersPrefix === undefined) members.addExternal(row.text('userid'));
        for (const record of readers.get(row.table)?.(row) ?? []) yield record;
      }
    }
    yield* members.rest();
    for (const posts of postsOfSites) yield* posts.tagRecords();
    yield* leftBehind(tables, allPrefixes, blobs, conversion);
  },
};
