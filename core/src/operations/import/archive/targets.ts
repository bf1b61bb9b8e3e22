// Where the links in an archive's texts lead.
import { unescape } from 'node:querystring';
import { sql } from '../../../kernel/database';
import type { OldSite } from '../../../modules/7-web/old-addresses';
import { slugFrom } from '../batch';
import type { Staging } from '../staging';
import { type Kind, named, selectRecords, type Staged } from './tables';

interface Target {
  kind: Exclude<Kind, 'group' | 'address'>;
  name: string;
}

const TARGET_KINDS = ['post', 'member', 'space', 'tag', 'file'] as const;
const DIRECT = /^archive:(post|member|space|tag|file)\/(.+)$/;
/** Whatever stands where Markdown or HTML has a link's target, or else a whole address in the prose. */
const LINK =
  /(?<=\]\(<?|^ {0,3}\[[^\]\n^]{1,200}\]: {0,3}<?|\b(?:href|src)=["'])(?:[^\s<>"'()]|\([^\s<>"'()]*\))+|(?<![\w/=])archive:[a-z]+\/[\w%.-]*\w|(?<![\w/=])https?:\/\/[^\s<>"'()[\]*]*[^\s<>"'()[\]*.,;:!?_~]/gm;
/** Far quicker to look for. */
const MAY_LINK = /\][(:]|(?:href|src)=|:\/\/|archive:/;
const NOWHERE = 'https://old.invalid';

/** What a record that names one of several things, as an address does, has named. */
export function targetsIn(record: Partial<Record<Target['kind'], string | number>>): Target[] {
  return TARGET_KINDS.flatMap((kind) => {
    const id = record[kind];
    return id === undefined ? [] : { kind, name: kind === 'tag' ? slugFrom(String(id)) : String(id) };
  });
}

export class Targets {
  constructor(
    private readonly staging: Staging,
    private readonly old: OldSite,
  ) {}

  /** The links in a text that may lead to something in the archive. */
  linksIn(markdown: string): string[] {
    const links = MAY_LINK.test(markdown) ? new Set(markdown.match(LINK)) : [];
    return [...links].filter((link) => DIRECT.test(link) || this.old.hasHost(this.urlOf(link)?.host ?? ''));
  }

  /** Gives each link the address that `addressFor` has for it. One that is relative, and has none, still leads to the old site. */
  rewrite(prose: string, addressFor: (link: string) => string | undefined): string {
    return prose.replace(LINK, (link) => {
      const isRelative = /^\.{0,2}\/(?!\/)/.test(link) && this.old.urls[0] !== NOWHERE;
      return addressFor(link) ?? (isRelative ? this.urlOf(link)?.href : undefined) ?? link;
    });
  }

  async resolve(links: string[]): Promise<Map<string, Target>> {
    const keysOf = new Map(links.map((link) => [link, this.keysOf(link)]));
    const keys = [...keysOf.values()].flat();
    const rows =
      keys.length > 0 ? await selectRecords<'address'>(this.staging, sql`WHERE ${named('address', keys)}`) : [];
    const addresses = new Map<string, Staged<'address'>>(rows.map((row) => [row.entry.name, row]));
    return new Map(
      links.flatMap((link) => {
        const [, kind, id = ''] = DIRECT.exec(link) ?? [];
        const [address = {}] = keysOf.get(link)?.flatMap((key) => addresses.get(key) ?? []) ?? [];
        return targetsIn(kind ? { [kind]: unescape(id) } : address).map((target) => [link, target] as const);
      }),
    );
  }

  private keysOf(link: string): string[] {
    const url = this.urlOf(link);
    return url ? this.old.keysOfLink(url) : [];
  }

  private urlOf(link: string): URL | null {
    if (link.startsWith('#')) return null;
    return URL.parse(link.replaceAll('&amp;', '&').replace(/\\(?=\W|_)/g, ''), `${this.old.urls[0]}/`);
  }
}

/** An archive that names no address of its site can still have relative links to its `address` records. */
export const urlsOrNowhere = (urls: string[]): string[] => (urls.length > 0 ? urls : [NOWHERE]);
