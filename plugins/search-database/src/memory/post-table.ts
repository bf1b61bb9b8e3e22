import { NO_SPACE } from '../store/entries';
import type { IndexedPost } from '../store/inverted';
import { IdMap } from './id-map';

export const IS_CURRENT = 1;
export const IS_LISTED = 2;
export const IS_QUESTION = 4;

/** What ranking needs of every post, in the order of the log. A post that has changed has a later place too. */
export class PostTable {
  readonly ids: Uint32Array;
  /** A thread goes by the first place that one of its posts had. */
  readonly threads: Uint32Array;
  readonly spaceIds: Uint32Array;
  readonly lengths: Uint16Array;
  readonly flags: Uint8Array;
  size = 0;
  /** These two are of the current posts, by their space. */
  private readonly totals = new Map<number, { posts: number; words: number }>();
  private readonly places = new IdMap();
  private readonly threadsByQuestion = new IdMap();
  /** Leads from a thread's first place through all its others. 0 ends it. */
  private readonly nextInThread: Uint32Array;

  constructor(readonly capacity: number) {
    this.ids = new Uint32Array(capacity);
    this.threads = new Uint32Array(capacity);
    this.spaceIds = new Uint32Array(capacity);
    this.lengths = new Uint16Array(capacity);
    this.flags = new Uint8Array(capacity);
    this.nextInThread = new Uint32Array(capacity);
  }

  placeOf(id: number): number | undefined {
    return this.places.get(id);
  }

  placesInThreadOf(place: number): number[] {
    const places = [this.threads[place] ?? place];
    for (let next = this.nextInThread[places[0] ?? 0]; next; next = this.nextInThread[next]) places.push(next);
    return places;
  }

  add({ id, questionId, spaceId, length, isListed }: IndexedPost): void {
    const earlier = this.places.get(id);
    if (earlier !== undefined) {
      this.count(earlier, -1);
      this.flags[earlier] = 0;
    }
    const place = this.size++;
    const thread = this.threadsByQuestion.get(questionId) ?? place;
    this.places.set(id, place);
    this.threadsByQuestion.set(questionId, thread);
    if (thread !== place) {
      this.nextInThread[place] = this.nextInThread[thread] ?? 0;
      this.nextInThread[thread] = place;
    }
    this.ids[place] = id;
    this.threads[place] = thread;
    this.spaceIds[place] = spaceId;
    this.lengths[place] = Math.min(length, 2 ** 16 - 1);
    if (spaceId === NO_SPACE) return;
    this.flags[place] = IS_CURRENT | (isListed ? IS_LISTED : 0) | (id === questionId ? IS_QUESTION : 0);
    this.count(place, 1);
  }

  /** How many posts these spaces have, or all, and their mean length. */
  totalsIn(spaceIds = [...this.totals.keys()]): { count: number; meanLength: number } {
    const totals = spaceIds.flatMap((id) => this.totals.get(id) ?? []);
    const count = totals.reduce((sum, { posts }) => sum + posts, 0);
    return { count, meanLength: totals.reduce((sum, { words }) => sum + words, 0) / count || 1 };
  }

  private count(place: number, sign: 1 | -1): void {
    if (!this.flags[place]) return;
    const spaceId = this.spaceIds[place] ?? NO_SPACE;
    const total = this.totals.get(spaceId) ?? { posts: 0, words: 0 };
    total.posts += sign;
    total.words += sign * (this.lengths[place] ?? 0);
    this.totals.set(spaceId, total);
  }
}
