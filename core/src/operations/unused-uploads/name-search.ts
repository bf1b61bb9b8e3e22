import path from 'node:path';

/**
 * The longest run of letters and digits before the extension. Every form of an upload's address has it unchanged:
 * a thumbnail's, an escaped one, and an imported attachment's, which has another folder and no extension.
 */
function needleOf(uploadPath: string): string {
  const [stem = ''] = path.posix.basename(uploadPath).split('.');
  return stem.split(/[^a-z\d]+/i).reduce((longest, run) => (run.length > longest.length ? run : longest));
}

/** Looks for the names of many uploads in one pass over a text. A name counts even in the middle of a word. */
export class NameSearch {
  private readonly unseen: Set<string>;
  private readonly lengths: number[];
  private readonly words: RegExp;

  constructor(private readonly paths: string[]) {
    // A name that cannot be searched for counts as seen.
    this.unseen = new Set(paths.map(needleOf).filter(Boolean));
    this.lengths = [...new Set(Array.from(this.unseen, ({ length }) => length))].sort((a, b) => a - b);
    this.words = new RegExp(`[a-zA-Z0-9]{${this.lengths[0] ?? 1},}`, 'g');
  }

  get hasSeenAll(): boolean {
    return this.unseen.size === 0;
  }

  read(text: string): void {
    for (const [word] of text.matchAll(this.words)) {
      for (const length of this.lengths) {
        for (let start = 0; start + length <= word.length; start += 1)
          this.unseen.delete(word.slice(start, start + length));
      }
    }
  }

  unseenPaths(): string[] {
    return this.paths.filter((one) => this.unseen.has(needleOf(one)));
  }
}
