import type { SearchRequest } from '@askloom/sdk/server';
import type { Postings } from '../memory/index-reader';
import { IS_CURRENT, IS_LISTED, IS_QUESTION, type PostTable } from '../memory/post-table';
import { placeIn } from '../store/postings';

/** A longer list is taken to be spread evenly over the spaces. */
const MOST_COUNTED = 5000;

function setOf(members: number[], size: number): Uint8Array {
  const set = new Uint8Array(size);
  for (const member of members) set[member] = 1;
  return set;
}

/** The posts that a search is among, by their places. How rare a word is, and whether it exists, is judged by the readable ones alone. */
export class Scope {
  /** Of the readable posts. */
  readonly count: number;
  readonly meanLength: number;
  private readonly readableFlags: number;
  private readonly wantedFlags: number;
  private readonly spaces?: Uint8Array;
  private readonly passing?: Uint8Array;

  constructor(
    readonly posts: PostTable,
    { purpose, spaceIds, postIds }: SearchRequest,
  ) {
    ({ count: this.count, meanLength: this.meanLength } = posts.totalsIn(spaceIds));
    // Related questions are stored, and an unlisted one may be listed again.
    this.readableFlags = purpose === 'related' ? IS_CURRENT : IS_CURRENT | IS_LISTED;
    this.wantedFlags = purpose === 'related' || purpose === 'similar' ? IS_QUESTION : IS_CURRENT;
    this.spaces = spaceIds && setOf(spaceIds, Math.max(0, ...spaceIds) + 1);
    this.passing =
      postIds &&
      setOf(
        postIds.map((id) => posts.placeOf(id) ?? -1),
        posts.capacity,
      );
  }

  isReadable(place: number): boolean {
    const { flags, spaceIds } = this.posts;
    const isShown = ((flags[place] ?? 0) & this.readableFlags) === this.readableFlags;
    return isShown && (!this.spaces || this.spaces[spaceIds[place] ?? 0] === 1);
  }

  /** It is readable, of the right kind, and passes the operators. */
  isWanted(place: number): boolean {
    const isOfKind = ((this.posts.flags[place] ?? 0) & this.wantedFlags) !== 0;
    return isOfKind && (!this.passing || this.passing[place] === 1) && this.isReadable(place);
  }

  /** How many readable posts have the term. */
  countIn(postings: Postings): number {
    const size = postings.reduce((sum, list) => sum + list.length, 0);
    if (size > MOST_COUNTED) return (size * this.count) / this.posts.size;
    let count = 0;
    for (const list of postings) for (const one of list) if (this.isReadable(placeIn(one))) count += 1;
    return count;
  }
}
