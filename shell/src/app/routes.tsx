// The pages as the browser's router takes them.
import type { SiteInfo } from '@askloom/sdk/contract';
import { type ReactNode, useMemo } from 'react';
import { type LoaderFunction, Outlet, replace, type RouteObject } from 'react-router-dom';
import { useLocation, useMatches, useNavigate, useNavigation } from 'react-router-dom';
import { api, REFETCH } from '../runtime/api';
import { type Load, Moved, type PageLoader } from '../runtime/page-loader';
import { type Route, RouteContext } from '../runtime/route';
import { siteApi } from '../runtime/site-api';
import type { AppStore, Thunk } from '../runtime/store';
import { BrowserEffects } from './browser-effects';
import { Crash } from './crash';
import { GlobalStyles, primaryColourOf } from './global-styles';
import { elementOf, PAGES, type Screen } from './pages';
import { Root } from './root';

export type Reading = Promise<object> & { unsubscribe: () => void };

type Endpoints = Record<string, { initiate: (input: unknown, options?: object) => Thunk<Reading> } | undefined>;

/** An endpoint is unknown while the chunk that has it is not loaded. */
export function readInto(store: AppStore, endpoint: string, input: unknown, options?: object): Reading | undefined {
  const reading = (api.endpoints as unknown as Endpoints)[endpoint]?.initiate(input, options);
  return reading && store.dispatch(reading);
}

const styles = (info?: SiteInfo): ReactNode => <GlobalStyles colour={primaryColourOf(info)} />;
const [EFFECTS, OUTLET] = [<BrowserEffects />, <Outlet />];

function RoutedRoot(): ReactNode {
  const { pathname: path, search, key: visit } = useLocation();
  const match = useMatches().at(-1);
  const isLeaving = useNavigation().state !== 'idle';
  const navigate = useNavigate();
  const route = useMemo<Route>(
    () => ({
      path,
      search,
      visit,
      isLeaving,
      navigate,
      params: match?.params ?? {},
      guard: match?.handle as Route['guard'],
    }),
    [path, search, visit, isLeaving, navigate, match],
  );
  return (
    <RouteContext value={route}>
      <Root styles={styles} effects={EFFECTS}>
        {OUTLET}
      </Root>
    </RouteContext>
  );
}

/** The loaders read `into` another store for a page that may never be opened. */
export function createRoutes(store: AppStore, into = store): RouteObject[] {
  const load = (({ name }, input) => readInto(into, name, input, REFETCH)) as Load;
  const loaderOf =
    (loader: PageLoader): LoaderFunction =>
    async ({ params, request }) => {
      const info = siteApi.endpoints.siteInfo.select()(store.getState()).data;
      const result = info && (await loader(load, { params, query: new URL(request.url).searchParams }, info));
      // What was read is in the store, so the router is given nothing but a redirect.
      return result instanceof Moved ? replace(result.path) : null;
    };
  const routeOf = (screen: Screen): Pick<RouteObject, 'element' | 'loader'> => ({
    element: elementOf(screen),
    loader: screen.loader && loaderOf(screen.loader),
  });

  const children = PAGES.map(({ screen, guard: handle, ...page }) => ({
    ...page,
    handle,
    ...(typeof screen === 'function' ? { lazy: async () => routeOf(await screen()) } : routeOf(screen)),
  }));
  return [{ Component: RoutedRoot, children: [{ ErrorBoundary: Crash, children }] }];
}
