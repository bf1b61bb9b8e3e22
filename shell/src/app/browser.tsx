// The browser's entry: takes over the page that the server rendered.
import { hydrateRoot } from 'react-dom/client';
import { createBrowserRouter, matchRoutes, type RouteObject, RouterProvider } from 'react-router-dom';
import { HYDRATE } from '../runtime/api';
import { siteApi } from '../runtime/site-api';
import { httpTransport } from '../runtime/transport';
import { App } from './app';
import { type Boot, BOOT_ID, type BootData, ROOT_ID } from '../runtime/boot';
import { createI18n } from '../runtime/i18n';
import { pathOfCachedPage } from '../runtime/paths';
import { Prefetcher } from './prefetch';
import { createRoutes } from './routes';
import { storageFor } from '../runtime/storage';
import { type AppServices, createStore } from '../runtime/store';

/** Hydration needs the page's components at once. */
async function resolveLazy(route: RouteObject): Promise<void> {
  if (typeof route.lazy === 'function') Object.assign(route, await route.lazy(), { lazy: undefined });
}

async function start(
  root: HTMLElement,
  { basePath, language, strings, renderedAt, safeMode, customSidebar, cache, loaded }: BootData,
): Promise<void> {
  const prefetcher = new Prefetcher(httpTransport(basePath), basePath);
  const services: AppServices = {
    transport: prefetcher.transport,
    i18n: createI18n(language, strings),
    storage: storageFor(basePath),
  };
  const store = createStore(services);
  store.dispatch({ type: HYDRATE, payload: cache });

  const siteUrl = siteApi.endpoints.siteInfo.select()(store.getState()).data?.general.site_url;
  const original = siteUrl && new URL(siteUrl).host !== location.host && pathOfCachedPage(location.search, siteUrl);
  if (original) history.replaceState(null, '', original);

  const routes = createRoutes(store);
  const basename = basePath || '/';
  await Promise.all((matchRoutes(routes, location, basename) ?? []).map(({ route }) => resolveLazy(route)));
  const router = createBrowserRouter(routes, { basename, hydrationData: { loaderData: loaded } });

  const boot: Boot = {
    ...services,
    basePath,
    renderedAt,
    safeMode,
    customSidebar,
    connect: (handlers) => Object.assign(services, handlers),
    // React learns of a navigation only after the router, and on a slow device long after.
    latestQuery(path) {
      const latest = router.state.navigation.location ?? router.state.location;
      return latest.pathname === basePath + path ? new URLSearchParams(latest.search) : undefined;
    },
  };
  prefetcher.watch(store, services);
  hydrateRoot(
    root,
    <App store={store} boot={boot}>
      <RouterProvider router={router} />
    </App>,
  );
}

const root = document.getElementById(ROOT_ID);
const data = document.getElementById(BOOT_ID)?.textContent;
if (root && data) void start(root, JSON.parse(data) as BootData);
