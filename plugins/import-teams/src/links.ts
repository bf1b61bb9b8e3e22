// What the texts' links say: the team's name, which no file has, and the addresses of its images.
import { type ArchiveRecord, ImportError } from '@askloom/sdk/server';
import type { TeamsExport } from './export';

const HOSTS = ['stackoverflowteams.com', 'stackoverflow.com'];
const TEAM_LINK = /\/\/stackoverflow(?:teams)?\.com\/c\/([\w-]{1,100})(\/images\/[\w./-]{0,300}\w)?/gi;
const MOST_TEAMS = 10;

export const isImage = (file: string): boolean => /^images\//i.test(file);

/** A file is named by the GUID in its address, without the dashes. */
const stemOf = (path: string): string => path.toLowerCase().replace(/^.*\/|\.\w+$|-/g, '');

/** The option may be the name, or any of the team's addresses. */
function teamIn(typed: string): string {
  const [, team] = /^(?:.*\/c\/|c\/)?([\w-]{1,100})(?:[/?#].*)?$/.exec(typed.trim()) ?? [];
  if (!team) throw new ImportError(`"${typed}" is not a team's name. Give what follows /c/ in its old addresses.`);
  return team.toLowerCase();
}

const mostFirst = (tally: Map<string, number>): string[] =>
  [...tally].sort(([a, many], [b, others]) => others - many || (a < b ? -1 : 1)).map(([name]) => name);

export class Links {
  private readonly files: Map<string, string>;
  /** By what follows the team in an address. Undefined if the export lacks the file. */
  private readonly images = new Map<string, string | undefined>();
  private readonly teamsOfImages = new Map<string, number>();
  private readonly teamsOfLinks = new Map<string, number>();

  constructor(private readonly data: TeamsExport) {
    this.files = new Map(data.source.files.filter(isImage).map((file) => [stemOf(file), file]));
  }

  /** Returns the file of the text's last image. */
  read(text = ''): string | undefined {
    let file: string | undefined;
    for (const [, name = '', path] of text.matchAll(TEAM_LINK)) {
      file = path && this.files.get(stemOf(path));
      if (path) this.images.set(path.toLowerCase(), file);
      const [team, tally] = [name.toLowerCase(), file ? this.teamsOfImages : this.teamsOfLinks];
      tally.set(team, (tally.get(team) ?? 0) + 1);
    }
    return file;
  }

  /** An image that the export holds proves a name, also an earlier one. A link may be to another team. */
  teams(option?: string): string[] {
    const sure = [...new Set([...(option?.trim() ? [teamIn(option)] : []), ...mostFirst(this.teamsOfImages)])];
    if (sure.length > 0) return sure.slice(0, MOST_TEAMS);
    const guessed = mostFirst(this.teamsOfLinks).slice(0, 1);
    for (const team of guessed)
      this.data.findings.list('The team was guessed from links. If it is wrong, give the option "team"', team);
    return guessed;
  }

  *records(): Generator<ArchiveRecord> {
    const { findings } = this.data;
    const used = new Set([...this.images.values()].filter((file) => file !== undefined));
    for (const file of used) yield { type: 'file', id: file, name: file.replace(/^.*\//, ''), path: file };
    for (const [path, file] of this.images) {
      if (file) yield { type: 'address', path, file };
      else {
        findings.skip('images that the export does not hold, which keep their old address');
        findings.list('Images are missing', path.replace(/^.*\//, ''));
      }
    }
    findings.skip('images that no post shows', this.files.size - used.size);
  }
}

export const urlsOf = (teams: string[]): string[] =>
  teams.flatMap((team) => HOSTS.map((host) => `https://${host}/c/${team}`));

/** Questions, answers and articles share their ids, so one address record serves each in all of its forms. */
const FORMS = {
  '/questions/tagged/{tag}': '/tags/{tag}',
  '/tags/{tag}/**': '/tags/{tag}',
  '/questions/{#question}/*/{#id}': '/q/{id}',
  '/questions/{#id}/**': '/q/{id}',
  '/articles/{#id}/**': '/q/{id}',
  '/posts/{#id}/**': '/q/{id}',
  '/q/{#id}/**': '/q/{id}',
  '/a/{#id}/**': '/q/{id}',
  '/users/{id}/**': '/users/{id}',
};

/** Without the team's name, a request may have any in front. */
export function rulesFor(teams: string[]): ArchiveRecord[] {
  return (teams.length > 0 ? [''] : ['', '/c/*']).flatMap((start) =>
    Object.entries(FORMS).map(([from, to]) => ({ type: 'address_rule' as const, from: start + from, to })),
  );
}
