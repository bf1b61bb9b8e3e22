// The server's entry: renders a page as a visitor sees it.
import type { EntryScripts, Page, PageRequest, Reply, ShellServer, SiteInfo, Strings } from '@askloom/sdk/contract';
import { renderToString } from 'react-dom/server';
import { createStaticHandler, createStaticRouter, StaticRouterProvider } from 'react-router-dom';
import { ServerStyleSheet } from 'styled-components';
import { REFETCH, api } from '../runtime/api';
import { siteApi } from '../runtime/site-api';
import english from '../locales/en_US.json';
import chinese from '../locales/zh_CN.json';
import { App } from './app';
import type { Boot, BootData, PageFacts } from '../runtime/boot';
import { customCodeFor } from '../shared/layout/custom-code';
import { siteDocument, wizardDocument } from './document';
import { completeEnglish } from '../runtime/english';
import { createI18n, ENGLISH } from '../runtime/i18n';
import { createRoutes } from './routes';
import { type AppStore, createStore } from '../runtime/store';

const NO_STORAGE = { read: () => undefined, write: () => undefined, list: () => [], tabId: () => '' };

/** Keeps what was last made, for as long as it is asked for with the same key. */
function lastOf<Rest extends unknown[], Value>(make: (key: string, ...rest: Rest) => Value): typeof make {
  let last: { key: string; value: Value } | undefined;
  return (key, ...rest) => (last = last?.key === key ? last : { key, value: make(key, ...rest) }).value;
}

const handlerFor = lastOf((basePath) => createStaticHandler(createRoutes(), { basename: basePath || '/' }));
const i18nFor = lastOf((language, strings?: Strings) => createI18n(language, strings));

async function readBasics(store: AppStore): Promise<SiteInfo | undefined> {
  const [{ data: info }] = await Promise.all([
    store.dispatch(siteApi.endpoints.siteInfo.initiate(undefined, REFETCH)),
    store.dispatch(siteApi.endpoints.remotes.initiate(undefined, REFETCH)),
    store.dispatch(siteApi.endpoints.currentUser.initiate(undefined, REFETCH)),
  ]);
  return info;
}

async function renderPage(
  { url, basePath, nonce, language, alternates, call }: PageRequest,
  scripts: string[],
): Promise<Page> {
  await completeEnglish();
  const bundle =
    language === ENGLISH ? null : ((await call('GET language/config')).data as Reply<'GET language/config'>);
  const services = { transport: call, i18n: i18nFor(language, bundle?.shell), storage: NO_STORAGE };
  const store = createStore(services);
  const sheet = new ServerStyleSheet({ nonce });

  try {
    const info = await readBasics(store);
    const handler = handlerFor(basePath);
    const context = await handler.query(new Request(`http://site${basePath}${url}`), { requestContext: store });
    if (context instanceof Response)
      return { redirect: context.headers.get('Location')?.slice(basePath.length) || '/', status: context.status };
    if (context.errors) throw Object.values(context.errors)[0];

    // Without the site's settings no page renders, and so none describes itself.
    let facts: PageFacts = { title: info?.general.name ?? '', status: info ? 200 : 503 };
    const safeMode = new URLSearchParams(context.location.search).has('safe-mode');
    const custom = info && customCodeFor(info, context.location.pathname.slice(basePath.length), safeMode);
    const boot: Boot = {
      ...services,
      basePath,
      renderedAt: Date.now(),
      safeMode,
      customSidebar: custom?.custom_sidebar,
      connect: () => undefined,
      describePage: (given) => (facts = given),
    };
    const body = renderToString(
      sheet.collectStyles(
        <App store={store} boot={boot}>
          <StaticRouterProvider
            router={createStaticRouter(handler.dataRoutes, context)}
            context={context}
            hydrate={false}
          />
        </App>,
      ),
    );

    const { queries, provided } = store.getState().api;
    const data: BootData = {
      basePath,
      language,
      strings: bundle?.shell,
      renderedAt: boot.renderedAt,
      safeMode,
      customSidebar: boot.customSidebar,
      cache: { queries, provided, mutations: {} },
      loaded: context.loaderData,
    };
    return {
      status: facts.status,
      hasCustomCode: custom !== undefined,
      html: siteDocument({ body, styles: sheet.getStyleTags(), facts, info, custom, data, nonce, scripts, alternates }),
    };
  } finally {
    sheet.seal();
    // Otherwise the cache's timers keep every request's store alive.
    store.dispatch(api.util.resetApiState());
  }
}

export function createShellServer(scripts: EntryScripts): ShellServer {
  return {
    english,
    chinese,
    renderPage: (request) => renderPage(request, scripts.app),
    renderWizard: (nonce) => wizardDocument(nonce, scripts.wizard),
  };
}
