// Stack Exchange's addresses, for a site that takes over the old one's host or that its host redirects to.
import { narrowed, sql } from '../../../kernel/database';
import type { Site } from '../../../modules/1-base/site';
import { OldSite, oldSites } from '../../../modules/7-web/old-addresses';
import { oldSiteStep } from '../old-site-step';
import type { Step } from '../source';
import { dumpPosts, dumpUsers, POST_TYPE } from './tables';
import type { ThreadContext } from './threads';

const BATCH_SIZE = 2000;

const RULES = [
  ...['/questions/*/*/{#id}', '/questions/{#id}/**', '/q/{#id}/**', '/a/{#id}/**'].map((from) => ({
    from,
    to: '/q/{id}',
  })),
  { from: '/users/{#id}/**', to: '/users/{id}' },
];

export async function addressSteps(
  site: Site,
  { staging, loadKeys }: ThreadContext,
  source: string,
  hosts: string[],
): Promise<Step[]> {
  const siteKey = async (): Promise<number> => (await site.db.find(oldSites, { source }))?.id ?? 0;
  const kinds = [
    { kind: 'posts', table: dumpPosts, only: sql`post_type_id <= ${POST_TYPE.answer}`, folder: 'q', column: 'postId' },
    { kind: 'users', table: dumpUsers, only: sql`true`, folder: 'users', column: 'userId' },
  ] as const;
  const steps = kinds.map(({ kind, table, only, folder, column }) =>
    staging.step(
      `old addresses of ${kind}`,
      narrowed(table as typeof dumpUsers, ['id']),
      only,
      async (rows, batch) => {
        const [keyOf, siteId] = await Promise.all([
          loadKeys(
            kind,
            rows.map(({ id }) => id),
          ),
          siteKey(),
        ]);
        for (const { id } of rows) batch.add('oldAddresses', { path: `/${folder}/${id}`, siteId, [column]: keyOf(id) });
      },
      BATCH_SIZE,
    ),
  );
  const urls = hosts.map((host) => `https://${host}`).filter((url) => URL.canParse(url));
  return [oldSiteStep(source, new OldSite(urls, RULES)), ...(await Promise.all(steps))];
}
