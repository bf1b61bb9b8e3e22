import { BUILT_IN_GROUPS, DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import { insertAll, isIn, type RowOf, sql, type Tx } from '../../../kernel/database';
import type { Site } from '../../../modules/1-base/site';
import { importPlaces } from '../model';
import type { Bases } from '../source';
import type { Staging } from '../staging';
import { DEFAULT_SPACE } from './references';

type PlaceKind = RowOf<typeof importPlaces>['kind'];

/** By a record's id. Undefined if it has none here. */
export type Lookup<Found> = (id?: string | number) => Found | undefined;

/** The keys of a post and of those above it. */
export interface PostKeys {
  id: number;
  question: number;
  answer?: number;
  comment?: number;
}

const lookupIn = <Found>(pairs: Iterable<[string, Found]>): Lookup<Found> => {
  const found = new Map(pairs);
  return (id) => (id === undefined ? undefined : found.get(String(id)));
};

/** What an archive's records are on this site. Each is loaded for a batch, so nothing grows with the archive. */
export class Places {
  constructor(
    private readonly site: Site,
    private readonly staging: Staging,
    private readonly source: string,
    private readonly bases: Bases,
  ) {}

  keep(tx: Tx, kind: PlaceKind, places: [id: string | number, place: string | number][]): Promise<void> {
    const rows = places.map(([id, place]) => ({ source: this.source, kind, name: String(id), place: String(place) }));
    return insertAll(tx, importPlaces, rows);
  }

  /** The paths of files and avatars. */
  async uploads(kind: 'file' | 'avatar', names: string[]): Promise<Lookup<string>> {
    return lookupIn(await this.kept(kind, names));
  }

  /** Someone who had an account here already keeps it. The others' keys follow from their numbers. */
  async members(names: string[]): Promise<Lookup<number>> {
    const rows = await this.staging.db.query<{ id: number; name: string }>(
      sql`SELECT id, name FROM members WHERE name ${isIn(names)}`,
    );
    const numbered = rows.map(({ id, name }): [string, number] => [name, this.bases.userBase + id]);
    return lookupIn([...numbered, ...(await this.keptKeys('member', names))]);
  }

  async groups(names: string[]): Promise<Lookup<number>> {
    return lookupIn([...Object.entries(BUILT_IN_GROUPS), ...(await this.keptKeys('group', names))]);
  }

  async spaces(names: string[]): Promise<Lookup<number>> {
    return lookupIn([[DEFAULT_SPACE, DEFAULT_SPACE_ID], ...(await this.keptKeys('space', [DEFAULT_SPACE, ...names]))]);
  }

  async posts(names: string[]): Promise<Lookup<PostKeys>> {
    const rows = await this.staging.db.query<{ name: string; type: string; chain: string }>(
      sql`SELECT posts.name, posts.type, json_array(top.id, middle.id, posts.id) AS chain FROM posts
        LEFT JOIN posts AS middle ON middle.name = posts.parent LEFT JOIN posts AS top ON top.name = middle.parent
        WHERE posts.name ${isIn(names)}`,
    );
    return lookupIn(
      rows.map(({ name, type, chain }) => {
        const keys = (JSON.parse(chain) as (number | null)[]).flatMap((number) => (number ? this.postKey(number) : []));
        const id = keys.at(-1) as number;
        const comment = type === 'comment' ? keys.pop() : undefined;
        return [name, { id, question: keys[0] as number, answer: keys[1], comment }];
      }),
    );
  }

  postKey(number: number): number {
    return this.bases.postBase + number;
  }

  private async kept(kind: PlaceKind, names: string[]): Promise<[string, string][]> {
    if (names.length === 0) return [];
    const rows = await this.site.db.select(
      importPlaces,
      sql`WHERE source = ${this.source} AND kind = ${kind} AND name ${isIn(names)}`,
    );
    return rows.map(({ name, place }) => [name, place]);
  }

  private async keptKeys(kind: PlaceKind, names: string[]): Promise<[string, number][]> {
    return (await this.kept(kind, names)).map(([name, place]) => [name, Number(place)]);
  }
}
