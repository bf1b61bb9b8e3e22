import { sql, type Tx } from '../../kernel/database';
import { FOLLOW_ADDRESS } from '../../modules/3-content/site-address';

/** Gives a site that is not running another address. Its images and links follow when it does its jobs. */
export async function moveSite(tx: Tx, siteUrl: string): Promise<void> {
  const [value = '{}'] = await tx.values<string>(sql`SELECT value FROM settings WHERE name = 'general'`);
  const general = JSON.parse(value) as { site_url?: string };
  if (general.site_url === siteUrl) return;
  await tx.query(
    sql`UPDATE settings SET value = ${JSON.stringify({ ...general, site_url: siteUrl })} WHERE name = 'general'`,
  );
  await tx.query(
    sql`INSERT INTO jobs (queue, payload, run_at, claimed_until)
      VALUES (${FOLLOW_ADDRESS.name}, ${JSON.stringify({ from: general.site_url })}, 0, 0)`,
  );
}
