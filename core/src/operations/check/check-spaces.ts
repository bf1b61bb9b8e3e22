// The rows that spaces need. The counters in them are checked afterwards, with all others.
import { inSnapshot, sql, type Sql, type Tx } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { addMissingTagSpaces, missingTagSpaces } from '../../modules/3-content/tags';
import type { Finding } from './finding';

interface Check {
  what: string;
  /** Selects the keys of what is wrong. */
  wrong: Sql;
  repair: (tx: Tx) => Promise<unknown>;
}

const LOST_SPACES = sql`SELECT DISTINCT space_id AS id FROM questions WHERE space_id NOT IN (SELECT id FROM spaces)`;
const WITHOUT_TOTALS = sql`SELECT id FROM spaces WHERE id NOT IN (SELECT id FROM question_totals)`;

const CHECKS: Check[] = [
  {
    what: 'spaces that hold questions are missing',
    wrong: LOST_SPACES,
    // As deleted ones, since nothing says who could read them.
    repair: (tx) =>
      tx.query(
        sql`INSERT INTO spaces (id, slug, former_slugs, name, description, icon, deleted, created_at)
          SELECT id, 'deleted-' || id, '', 'deleted-' || id, '', '', true, 0 FROM (${LOST_SPACES}) AS lost`,
      ),
  },
  {
    what: 'spaces lack their totals',
    wrong: WITHOUT_TOTALS,
    repair: (tx) => tx.query(sql`INSERT INTO question_totals (id) ${WITHOUT_TOTALS}`),
  },
  {
    what: 'tags are unknown in spaces that use them',
    wrong: sql`SELECT DISTINCT tag_id FROM (${missingTagSpaces()}) AS missing`,
    repair: (tx) => addMissingTagSpaces(tx),
  },
];

export async function checkSpaces({ db }: Site, repaired: boolean): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { what, wrong, repair } of CHECKS) {
    const where = await inSnapshot(db, ({ reader }) => reader.values(sql`${wrong} ORDER BY 1`));
    if (repaired && where.length > 0) await db.write((tx) => tx.liftTimeouts().then(() => repair(tx)));
    findings.push({ what, where, repaired });
  }
  return findings;
}
