// Keeps the entries without a segment few, and the segments few and current.
import type { Analyzer } from '../text/analyzer';
import { costOf, measureEntries, type OnConflict, type Post, writeEntries } from './entries';
import { MOST_POSTS_IN_SEGMENT } from './postings';
import { firstUnsealed, purgeSegments, readState, type Segment, writeSegment } from './segments';
import type { Sql } from './tables';

/** These two are as `costOf` counts. The site gives each write only 2 s. */
const COST_PER_WRITE = 250_000;
const MOST_UNSEALED = 500_000;

/** So many posts at once mean that more are waiting, as in an import. Larger first segments then save merging. */
const FLOOD = { posts: 400, mostUnsealed: 4 * MOST_UNSEALED };

/** More than can be unsealed while sealing keeps up. */
const MOST_SEALED_AT_ONCE = 5000;

/** As `Inverted` counts. Making such a segment takes about 50 MB, and holds some 15,000 posts. */
const LARGEST_SEGMENT = 3_000_000;

/** A new segment takes in those before it while they are not much larger, so each entry is inverted only a few times. */
function firstSeqFor(newSize: number, segments: Segment[]): number {
  let [firstSeq, size, cost] = [firstUnsealed(segments), newSize, 0];
  for (const before of segments.toReversed()) {
    const fits = cost + before.cost <= LARGEST_SEGMENT && size + before.size <= MOST_POSTS_IN_SEGMENT;
    if (!fits || before.size > 1.5 * size) break;
    [firstSeq, size, cost] = [before.firstSeq, size + before.size, cost + before.cost];
  }
  return firstSeq;
}

async function sealIfDue(sql: Sql, analyzer: Analyzer, mostUnsealed: number): Promise<void> {
  for (;;) {
    const { segments } = await readState(sql);
    const unsealed = await measureEntries(sql, firstUnsealed(segments), MOST_SEALED_AT_ONCE);
    if (unsealed.cost < mostUnsealed) return;
    await writeSegment(sql, analyzer, firstSeqFor(unsealed.size, segments), unsealed.lastSeq);
    await purgeSegments(sql);
  }
}

export async function addPosts(sql: Sql, analyzer: Analyzer, posts: Post[], onConflict: OnConflict): Promise<void> {
  let batch: Post[] = [];
  let cost = 0;
  for (const post of posts) {
    batch.push(post);
    cost += costOf(post);
    if (cost < COST_PER_WRITE && post !== posts.at(-1)) continue;
    await writeEntries(sql, batch, onConflict);
    await sealIfDue(sql, analyzer, posts.length >= FLOOD.posts ? FLOOD.mostUnsealed : MOST_UNSEALED);
    [batch, cost] = [[], 0];
  }
}

/**
 * Makes the first segment after `afterSeq` again, if it is in other languages or has words of posts that have since
 * been changed or deleted. Gives its end, from which to go on, or undefined if there is none.
 */
export async function renewSegment(sql: Sql, analyzer: Analyzer, afterSeq: number): Promise<number | undefined> {
  await purgeSegments(sql);
  const segment = (await readState(sql)).segments.find(({ lastSeq }) => lastSeq > afterSeq);
  if (!segment) return undefined;
  const { firstSeq, lastSeq, size } = segment;
  const hasLostEntries = (await measureEntries(sql, firstSeq, size)).lastSeq > lastSeq;
  if (hasLostEntries || segment.analyzer !== analyzer.name) await writeSegment(sql, analyzer, firstSeq, lastSeq);
  return lastSeq;
}
