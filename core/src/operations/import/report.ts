type Counts = Record<string, number>;

function add(counts: Counts, what: string, count: number): void {
  if (count > 0) counts[what] = (Object.hasOwn(counts, what) ? Number(counts[what]) : 0) + count;
}

/** What came in, what had to be changed for that, and what did not and why. */
export class Report {
  readonly imported: Counts = {};
  readonly fitted: Counts = {};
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

  /** Likewise, for what came in but not quite as it was. */
  fit(whatAndHow: string, count = 1): void {
    add(this.fitted, whatAndHow, count);
  }

  /** The reports that the first release stored have nothing fitted. */
  absorb({ imported, skipped, fitted = {} }: Pick<Report, 'imported' | 'skipped'> & { fitted?: Counts }): this {
    for (const [what, count] of Object.entries(fitted)) this.fit(what, count);
    for (const [what, count] of Object.entries(imported)) this.count(what, count);
    for (const [what, count] of Object.entries(skipped)) this.leaveOut(what, count);
    return this;
  }
}
