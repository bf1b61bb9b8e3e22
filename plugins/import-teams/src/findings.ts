import type { ArchiveRecord } from '@askloom/sdk/server';

const MOST_NAMED = 20;
const LONGEST_NAME = 60;

/** What the report says of all that the export has and the archive lacks. */
export class Findings {
  private readonly counts = new Map<string, number>();
  private readonly lists = new Map<string, Set<string>>();

  skip(what: string, count = 1): void {
    this.counts.set(what, (this.counts.get(what) ?? 0) + count);
  }

  /** Adds a name to the list that follows a sentence. */
  list(sentence: string, name: string): void {
    const names = this.lists.get(sentence) ?? new Set();
    this.lists.set(sentence, names.add(names.size < MOST_NAMED || names.has(name) ? name.slice(0, LONGEST_NAME) : '…'));
  }

  *records(): Generator<ArchiveRecord> {
    for (const [what, count] of this.counts) if (count > 0) yield { type: 'skipped', what, count };
    for (const [sentence, names] of this.lists) yield { type: 'note', text: `${sentence}: ${[...names].join(', ')}` };
  }
}
