// The browser's entry: takes over the page that the server rendered.
import { type Strings, STRINGS_GLOBAL } from '@askloom/sdk/contract';
import { hydrateRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { createBrowserRouter, matchRoutes, type RouteObject, RouterProvider } from 'react-router-dom';
import { httpTransport } from '../runtime/transport';
import { App } from './app';
import { type Boot, BOOT_ID, type BootData, ROOT_ID } from '../runtime/boot';
import { createI18n } from '../runtime/i18n';
import { pathOfCachedPage } from '../runtime/paths';
import { Prefetcher } from './prefetch';
import { createRoutes, type Reading, readInto } from './routes';
import { storageFor } from '../runtime/storage';
import { type AppServices, createStore } from '../runtime/store';
import { loadMemberParts } from '../runtime/lazy-part';
import { session, TOKEN_KEY } from '../runtime/session';
import { loadPluginParts } from '../plugins/lazy-parts';

const PAGE_ID = 'first';

/** Hydration needs the page's components at once, and its loader has run on the server. */
async function takeOver(route: RouteObject): Promise<void> {
  Object.assign(route, typeof route.lazy === 'function' && (await route.lazy()), { lazy: undefined, id: PAGE_ID });
}

/** Parts that read afresh when they appear have appeared by then, and nothing has yet been polled. */
const HYDRATION_MS = 2000;

async function start(root: HTMLElement): Promise<void> {
  const data = JSON.parse(document.getElementById(BOOT_ID)?.textContent ?? '') as BootData;
  const { basePath, language, siteUrl, isMember, hasPluginParts, reads, ...page } = data;
  const prefetcher = new Prefetcher(httpTransport(basePath), basePath);
  const { cameWithPage } = prefetcher;
  // Subscriptions, without which the store could drop a reply before the page has taken it.
  const held: Reading[] = [];
  const forgetPage = (): void => {
    cameWithPage.clear();
    for (const reading of held.splice(0)) reading.unsubscribe();
  };
  const services: AppServices = {
    forgetPage,
    transport: prefetcher.transport,
    i18n: createI18n(language, Reflect.get(self, STRINGS_GLOBAL) as Strings | undefined),
    storage: storageFor(basePath),
  };
  const store = createStore(services);

  const original = siteUrl && new URL(siteUrl).host !== location.host && pathOfCachedPage(location.search, siteUrl);
  if (original) history.replaceState(null, '', original);

  const routes = createRoutes(store);
  const basename = basePath || '/';
  const { route } = matchRoutes(routes, location, basename)?.at(-1) ?? {};
  // The page's own chunk may add to the parts, whose chunk is fetched meanwhile.
  await Promise.all([route && takeOver(route), hasPluginParts && loadPluginParts()]);
  if (hasPluginParts) await loadPluginParts();
  if (isMember) await loadMemberParts();

  for (const { call, input, reply } of reads) cameWithPage.set(JSON.stringify([call, input]), reply);
  held.push(...reads.flatMap(({ endpoint, argument, input }) => readInto(store, endpoint, argument ?? input) ?? []));
  await Promise.all(held);
  // What may pass is worth another try.
  for (const [key, { code, data }] of cameWithPage)
    if (code >= 429 || (data as { status?: string } | null)?.status === 'late') cameWithPage.delete(key);
  // Whatever the page has yet to read is the member's to read.
  if (isMember) store.dispatch(session.actions.tokenChanged(services.storage.read(TOKEN_KEY) ?? ''));

  const router = createBrowserRouter(routes, { basename, hydrationData: { loaderData: { [PAGE_ID]: null } } });
  router.subscribe(forgetPage);
  setTimeout(forgetPage, HYDRATION_MS);

  const boot: Boot = {
    ...services,
    ...page,
    basePath,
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
    // A part inside `Suspense` is hydrated later, when the store may have moved on.
    <Provider store={store} serverState={store.getState()}>
      <App boot={boot}>
        <RouterProvider router={router} />
      </App>
    </Provider>,
  );
}

const root = document.getElementById(ROOT_ID);
if (root) void start(root);
