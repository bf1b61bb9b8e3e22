type Counts = Record<string, number>;

function add(counts: Counts, what: string, count: number): void {
  if (count > 0) counts[what] = (counts[what] ?? 0) + count;
}

/** What came in, and what did not and why. */
export class Report {
  readonly imported: Counts = {};
  readonly skipped: Counts = {};
  /** What the operator should know. These are not kept from one run to the next. */
  readonly notes: string[] = [];

  count(what: string, count = 1): void {
    add(this.imported, what, count);
  }

  /** Worded to follow a number, such as "comments on posts that are not in the dump". */
  leaveOut(whatAndWhy: string, count = 1): void {
    add(this.skipped, whatAndWhy, count);
  }

  absorb({ imported, skipped }: Pick<Report, 'imported' | 'skipped'>): this {
    for (const [what, count] of Object.entries(imported)) this.count(what, count);
    for (const [what, count] of Object.entries(skipped)) this.leaveOut(what, count);
    return this;
  }
}
