import { raw, sql, type Tx } from '../../kernel/database';

/** Other programs may live under the old address, so only these paths are taken for the site's. */
const OWN_PATHS = ['/uploads/', '/questions/', '/tags/', '/users/', '/sitemap'];

/** The columns that hold whole addresses of the site's pages and uploads. */
const COLUMNS = {
  posts: ['markdown', 'html', 'excerpt'],
  revisions: ['markdown'],
  questions: ['close_note'],
  activities: ['note'],
  users: ['avatar_url'],
  settings: ['value'],
};

/** Gives the site another address, and takes its images and the links between its posts along. */
export async function moveSite(tx: Tx, siteUrl: string): Promise<void> {
  const [value = '{}'] = await tx.values<string>(sql`SELECT value FROM settings WHERE name = 'general'`);
  const general = JSON.parse(value) as { site_url?: string };
  const { site_url: old = siteUrl } = general;
  for (const [table, names] of old === siteUrl ? [] : Object.entries(COLUMNS)) {
    for (const column of names.map(raw)) {
      const moved = OWN_PATHS.reduce((text, path) => sql`replace(${text}, ${old + path}, ${siteUrl + path})`, column);
      await tx.query(sql`UPDATE ${raw(table)} SET ${column} = ${moved} WHERE ${column} <> ${moved}`);
    }
  }
  await tx.query(
    sql`UPDATE settings SET value = ${JSON.stringify({ ...general, site_url: siteUrl })} WHERE name = 'general'`,
  );
}
