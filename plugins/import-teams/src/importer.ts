import { ImportError, type Importer } from '@askloom/sdk/server';
import { fileOf, TABLES, TeamsExport } from './export';
import { isImage, rulesFor, urlsOf } from './links';
import { members } from './members';
import { comments, threadsAndTags } from './posts';
import { survey } from './survey';
import { votes } from './votes';

const NO_TEAM =
  'The export does not name its team, so links between posts stay as they are. Give the option "team" to change them.';

function listFiles({ source, findings }: TeamsExport): void {
  const known = new Set(TABLES.map((table) => fileOf(source, table)));
  for (const table of TABLES)
    if (!fileOf(source, table)) findings.list('The export lacks these files', `${table}.json`);
  for (const file of source.files)
    if (!known.has(file) && !isImage(file)) findings.list('Unknown files were left out', file);
}

export const importer: Importer = {
  async recognizes(source) {
    const posts = fileOf(source, 'posts');
    if (!posts) return false;
    return (
      TABLES.some((table) => table !== 'posts' && fileOf(source, table)) ||
      (await source.head(posts)).includes('"postType"')
    );
  },

  async *convert(source, { team }) {
    if (!fileOf(source, 'posts')) throw new ImportError(`${source.name} has no posts.json.`);
    const data = new TeamsExport(source);
    listFiles(data);
    const found = await survey(data);
    const teams = found.links.teams(team);

    yield { type: 'archive', version: 1, source: found.source, urls: urlsOf(teams), private: true, skip_orphans: true };
    if (teams.length === 0) yield { type: 'note', text: NO_TEAM };
    yield* rulesFor(teams);
    yield* members(data, found);
    yield* threadsAndTags(data, found);
    yield* comments(data, found);
    yield* votes(data, found);
    yield* found.links.records();
    data.findings.skip('awarded badges', await data.count('users2badges'));
    yield* data.findings.records();
  },
};
