// Each tool ends a dump in a way of its own, by which one that is cut between two statements can be told.

const PAIRS = [
  {
    start: /^-- (MySQL|MariaDB) dump \d/,
    end: /^-- Dump completed|(SQL_NOTES|NOTE_VERBOSITY)=@OLD_/,
    lacks: 'the last lines that mysqldump writes',
  },
  { start: /^-- Adminer .* dump/, end: /^-- \d{4}-\d\d-\d\d \d\d:/, lacks: 'the time that Adminer writes last' },
  { start: /^START TRANSACTION/i, end: /^COMMIT/i, lacks: 'its COMMIT' },
  { start: /^LOCK TABLES/i, end: /^UNLOCK TABLES/i, lacks: 'its UNLOCK TABLES' },
  {
    start: /SET @OLD_CHARACTER_SET_CLIENT ?=/,
    end: /SET CHARACTER_SET_CLIENT ?= ?(IFNULL\()?@OLD_/,
    lacks: 'the last lines, which restore the character set',
    // These save the character set, and some never restore it.
    unless: /^-- version [23]\./,
  },
];

export class Completeness {
  private readonly open = new Set<(typeof PAIRS)[number]>();
  private readonly waived = new Set<(typeof PAIRS)[number]>();

  /** Of a comment, or the start of a statement. */
  hear(text: string): void {
    for (const pair of PAIRS) {
      if (pair.unless?.test(text)) this.waived.add(pair);
      if (pair.start.test(text) && !this.waived.has(pair)) this.open.add(pair);
      if (pair.end.test(text)) this.open.delete(pair);
    }
  }

  get lacks(): string | undefined {
    return [...this.open][0]?.lacks;
  }
}
