// One process's view of the index: a set of segments, and the entries after them.
import { LRUCache } from 'lru-cache';
import { readEntries } from '../store/entries';
import { Inverted } from '../store/inverted';
import { decodePostings, decodePosts, posting, POSTS_TERM } from '../store/postings';
import { firstUnsealed, type IndexState, readData, readSizes, type Segment, type Stored } from '../store/segments';
import type { Sql } from '../store/tables';
import type { Analyzer } from '../text/analyzer';
import { PostTable } from './post-table';

const CACHED_BYTES = 12_000_000;
const CACHED_SIZES = 5000;
/** What a cached list takes besides its items. */
const LIST_BYTES = 200;

/** Room for entries that come after it is opened. Sealing leaves far fewer. */
const SPARE_PLACES = 5000;

/** A term's postings in the segments, and those in the entries after them. Their places are the post table's. */
export type Postings = Uint32Array[];

export class IndexReader {
  readonly posts: PostTable;
  private readonly segments: Segment[];
  /** The place of each segment's first post. */
  private readonly firstPlaces = new Map<number, number>();
  private readonly unsealed: Inverted;
  private nextSeq: number;
  private readonly sizes = new LRUCache<string, number>({ max: CACHED_SIZES });
  private readonly lists = new LRUCache<string, Uint32Array>({
    maxSize: CACHED_BYTES,
    sizeCalculation: (list) => LIST_BYTES + list.byteLength,
  });

  private constructor(
    readonly sql: Sql,
    readonly analyzer: Analyzer,
    { segments, lastSeq }: IndexState,
  ) {
    this.segments = segments;
    this.unsealed = new Inverted(analyzer);
    this.nextSeq = firstUnsealed(segments);
    const sealed = segments.reduce((sum, { size }) => sum + size, 0);
    this.posts = new PostTable(sealed + Math.max(lastSeq - this.nextSeq, 0) + SPARE_PLACES);
  }

  static async open(sql: Sql, analyzer: Analyzer, state: IndexState): Promise<IndexReader> {
    const reader = new IndexReader(sql, analyzer, state);
    for (const segment of state.segments) {
      reader.firstPlaces.set(segment.id, reader.posts.size);
      const [[, data] = []] = (await readData(sql, [segment], [POSTS_TERM])).get(POSTS_TERM) ?? [];
      if (data === undefined) throw new Error(`Segment ${segment.id} of the search index has no posts`);
      for (const post of decodePosts(data)) reader.posts.add(post);
    }
    await reader.catchUp(state);
    return reader;
  }

  /** Whether nothing but the log has changed, and what is new in that fits. */
  canCatchUp({ segments, lastSeq }: IndexState): boolean {
    return (
      segments.length === this.segments.length &&
      segments.every(({ id }) => this.firstPlaces.has(id)) &&
      this.posts.size + lastSeq - this.nextSeq < this.posts.capacity
    );
  }

  async catchUp({ lastSeq }: IndexState): Promise<void> {
    for await (const entry of readEntries(this.sql, this.nextSeq, lastSeq)) {
      this.posts.add(this.unsealed.add(entry));
      this.nextSeq = entry.seq + 1;
    }
  }

  /** How many postings each term has, counting those of posts that have changed since. */
  async sizesOf(terms: string[]): Promise<(term: string) => number> {
    const sealed = await this.sealedSizes(terms);
    return (term) => (sealed.get(term) ?? 0) + (this.unsealed.postings.get(term)?.length ?? 0);
  }

  async postingsOf(terms: string[]): Promise<(term: string) => Postings> {
    const sizes = await this.sealedSizes(terms);
    const sealed = new Map(terms.map((term) => [term, this.lists.get(term)]));
    const unread = [...sealed].filter(([term, list]) => !list && sizes.get(term)).map(([term]) => term);
    for (const [term, stored] of await readData(this.sql, this.segments, unread)) {
      const list = this.decode(stored, sizes.get(term) ?? 0);
      sealed.set(term, list);
      this.lists.set(term, list);
    }
    const shift = posting(this.posts.size - this.unsealed.posts.length, 0);
    return (term) => [
      sealed.get(term) ?? new Uint32Array(),
      new Uint32Array(this.unsealed.postings.get(term) ?? []).map((one) => one + shift),
    ];
  }

  /** The words in these word lists. Some may be of hidden posts, or of none by now. */
  async wordsOf(keys: string[]): Promise<Set<string>> {
    const stored = [...(await readData(this.sql, this.segments, keys)).values()].flat();
    return new Set([
      ...stored.flatMap(([, words]) => words.split(' ')),
      ...keys.flatMap((key) => this.unsealed.wordLists.get(key) ?? []),
    ]);
  }

  private async sealedSizes(terms: string[]): Promise<Map<string, number | undefined>> {
    const sizes = new Map(terms.map((term) => [term, this.sizes.get(term)]));
    const unknown = [...sizes.keys()].filter((term) => sizes.get(term) === undefined);
    const read = await readSizes(this.sql, this.segments, unknown);
    for (const term of unknown) {
      sizes.set(term, read.get(term) ?? 0);
      this.sizes.set(term, read.get(term) ?? 0);
    }
    return sizes;
  }

  private decode(stored: Stored[], size: number): Uint32Array {
    const list = new Uint32Array(size);
    let filled = 0;
    const placed = stored.map(([segment, data]) => ({ firstPlace: this.firstPlaces.get(segment) ?? 0, data }));
    for (const { firstPlace, data } of placed.sort((a, b) => a.firstPlace - b.firstPlace))
      filled += decodePostings(data, firstPlace, list.subarray(filled));
    return list;
  }
}
