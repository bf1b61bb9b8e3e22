import { matchRoutes } from 'react-router-dom';
import type { PageAddress } from '../../runtime/page-loader';
import { type PageDefinition, PAGES, type Screen } from '../pages';

/** Each page with the fixed segments that its path starts with. */
const STARTS = PAGES.map((page) => ({ page, start: /^(\/[\w-]+(?=\/|$))*/.exec(page.path)?.[0].toLowerCase() ?? '' }));

/** The router ranks and compiles every route that it is given, each time. So it is given only those that could match. */
function candidatesFor(path: string): PageDefinition[] {
  const typed = decodeURIComponent(path).toLowerCase();
  return STARTS.filter(({ start }) => typed.startsWith(start)).map(({ page }) => page);
}

const screens = new Map<PageDefinition, Screen>();

/** The page that the browser's router will find at this path. */
export async function findPage(
  path: string,
): Promise<{ page: PageDefinition; screen: Screen; params: PageAddress['params'] }> {
  const [match] = matchRoutes(candidatesFor(path), { pathname: path }) ?? [];
  if (!match) throw new Error(`No page is at ${path}`);
  const { route: page, params } = match;
  const screen = screens.get(page) ?? (typeof page.screen === 'function' ? await page.screen() : page.screen);
  screens.set(page, screen);
  return { page, screen, params };
}
