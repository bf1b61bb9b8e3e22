// The HTML of texts that are stored without any, such as revisions. Most are never read, so it is made on demand.
import { DAY, SECOND } from '../../../kernel/clock';
import { column, defineTable, sql } from '../../../kernel/database';
import type { Caller } from '../../../kernel/http';
import type { RetentionRule } from '../../../kernel/retention';
import { digest } from '../../../kernel/secrets';
import { WorkQueues } from '../../../kernel/work-queue';
import type { Site } from '../../1-base/site';
import type { Mentions } from './mentions';
import { fingerprintOf, linkReferences, renderToRead } from './render';

const LIFETIME_MS = 30 * DAY;

export const renderings = defineTable(
  'renderings',
  {
    /** Of the render fingerprint and the Markdown, so a row is never out of date: it is only no longer asked for. */
    digest: column.text,
    createdAt: column.time,
    /** Without the links to members and posts, which may change. */
    html: column.text,
  },
  { uncached: true },
);

export const RENDERING_RETENTION: RetentionRule<typeof renderings> = {
  table: renderings,
  key: 'digest',
  expired: (now) => sql`created_at <= ${now - LIFETIME_MS}`,
};

/** Those who want the same text take turns, and all but the first find it stored. */
const byText = new WorkQueues({ atOnce: 1, maxWaiting: 100, maxWaitMs: 20 * SECOND });

const digestOf = (fingerprint: string, markdown: string): string => digest(`${fingerprint}\n${markdown}`);

async function findHtml({ db }: Site, key: string): Promise<string | undefined> {
  const [html] = await db.values<string>(sql`SELECT html FROM renderings WHERE digest = ${key}`);
  return html;
}

async function renderAndStore(site: Site, caller: Caller, markdown: string): Promise<string> {
  const { html, renderedWith } = await renderToRead(site, caller, markdown);
  if (renderedWith === null) return html;
  await site.db.writeIfAble((tx) =>
    tx.query(
      sql`INSERT INTO renderings (digest, created_at, html)
        VALUES (${digestOf(renderedWith, markdown)}, ${site.clock()}, ${html}) ON CONFLICT DO NOTHING`,
    ),
  );
  return html;
}

/** Renders a text the first time that it is asked for with these render plugins and this base path. */
export async function renderOnce(site: Site, caller: Caller, markdown: string, known?: Mentions): Promise<string> {
  const key = digestOf(fingerprintOf(site) ?? '', markdown);
  const findOrRender = async (): Promise<string> =>
    (await findHtml(site, key)) ?? renderAndStore(site, caller, markdown);
  const html = await byText.run(key, findOrRender, caller);
  return (await linkReferences(site, { markdown, html, renderedWith: null }, known)).html;
}
