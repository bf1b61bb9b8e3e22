import { matchRoutes } from 'react-router-dom';
import type { PageAddress } from '../../runtime/page-loader';
import { type PageDefinition, PAGES, type Screen } from '../pages';

const firstSegmentOf = (path: string): string => path.split('/', 2)[1]?.toLowerCase() ?? '';

const CATCH_ALL = PAGES.filter(({ path }) => path === '*');

/** The router ranks and compiles every route that it is given, each time. So it is given only those that could match. */
const BY_FIRST_SEGMENT = new Map(
  PAGES.map(({ path }) => firstSegmentOf(path)).map((segment) => [
    segment,
    PAGES.filter(({ path }) => path === '*' || firstSegmentOf(path) === segment),
  ]),
);

const screens = new Map<PageDefinition, Screen>();

/** The page that the browser's router will find at this path. */
export async function findPage(
  path: string,
): Promise<{ page: PageDefinition; screen: Screen; params: PageAddress['params'] }> {
  const candidates = BY_FIRST_SEGMENT.get(decodeURIComponent(firstSegmentOf(path)).toLowerCase()) ?? CATCH_ALL;
  const [match] = matchRoutes(candidates, { pathname: path }) ?? [];
  if (!match) throw new Error(`No page is at ${path}`);
  const { route: page, params } = match;
  const screen = screens.get(page) ?? (typeof page.screen === 'function' ? await page.screen() : page.screen);
  screens.set(page, screen);
  return { page, screen, params };
}
