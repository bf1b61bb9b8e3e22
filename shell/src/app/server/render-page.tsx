import type { Page, PageRequest, Strings } from '@askloom/sdk/contract';
import type { i18n } from 'i18next';
import { loadPluginParts } from '../../plugins/lazy-parts';
import { remotesInUse } from '../../plugins/slot';
import { stylesheetsOf } from '../../plugins/stylesheets';
import type { Boot, BootData, PageFacts, PageRead } from '../../runtime/boot';
import { completeEnglish } from '../../runtime/english';
import { createI18n } from '../../runtime/i18n';
import { type Load, Moved } from '../../runtime/page-loader';
import { type Route, RouteContext } from '../../runtime/route';
import { siteApi } from '../../runtime/site-api';
import { NO_STORAGE } from '../../runtime/storage';
import { customCodeFor } from '../../shared/layout/custom-code';
import { hasSpaceMenu, spaceMenuApi } from '../../shared/spaces/space-menu';
import { App } from '../app';
import { SiteFrame } from '../frame/frames';
import { primaryColourOf } from '../global-styles';
import { elementOf } from '../pages';
import { Root } from '../root';
import { siteDocument } from './document';
import { findPage } from './find-page';
import { loadForMember } from './member-reads';
import { type Endpoint, Reads, ReadsContext } from './reads';
import { stylesheetFor } from './stylesheets';

/** A page whose loader has read all that it shows takes one. What is still missing after the last, the browser reads. */
const MOST_RENDERS = 4;

let english: Promise<i18n> | undefined;
const translated = new WeakMap<Strings, i18n>();

async function i18nFor({ language, strings }: PageRequest): Promise<i18n> {
  const bundled = await (english ??= completeEnglish().then(() => createI18n()));
  if (!strings) return bundled;
  const instance = translated.get(strings.tree) ?? createI18n(language, strings.tree);
  translated.set(strings.tree, instance);
  return instance;
}

function inBrowsersOnly(): never {
  throw new Error('This cannot be done while the server renders');
}

/** Renders the same components as the browser does, without its store and its router. */
export async function renderPage(request: PageRequest, scripts: string[]): Promise<Page> {
  const { url, basePath, language, browserLanguage, strings, nonce, alternates } = request;
  const { pathname: path, search, searchParams: query } = new URL(`http://site${url}`);
  const reads = new Reads(request.call);
  const load = ((endpoint, input) => reads.load(endpoint as unknown as Endpoint, input)) as Load;
  const [{ page, screen, params }, i18n, { data: info }, { data: user }, { data: remotes }] = await Promise.all([
    findPage(path),
    i18nFor(request),
    load(siteApi.endpoints.siteInfo, undefined),
    load(siteApi.endpoints.currentUser, undefined),
    load(siteApi.endpoints.remotes, undefined),
  ]);
  const hasPluginParts = remotes?.some((remote) => remote.has_fields || remote.views.length > 0) || undefined;
  const [loaded] = await Promise.all([
    info && screen.loader?.(load, { params, query }, info),
    user && loadForMember(reads, user, screen.loader),
    info && screen.Frame === SiteFrame && hasSpaceMenu(info, user) && load(spaceMenuApi.endpoints.spaceMenu, undefined),
    hasPluginParts && loadPluginParts(),
  ]);
  if (loaded instanceof Moved) return { redirect: loaded.path, status: loaded.status };

  // Without the site's settings no page renders, and so none describes itself.
  let facts: PageFacts = { title: info?.general.name ?? '', status: info ? 200 : 503 };
  const safeMode = query.has('safe-mode');
  const custom = info && customCodeFor(info, path, safeMode);
  const shared = { basePath, browserLanguage, renderedAt: Date.now(), safeMode, customSidebar: custom?.custom_sidebar };
  const boot: Boot = {
    ...shared,
    i18n,
    storage: NO_STORAGE,
    transport: inBrowsersOnly,
    connect: inBrowsersOnly,
    describePage: (given) => (facts = given),
  };
  const route: Route = { path, search, params, guard: page.guard, navigate: inBrowsersOnly };
  const tree = (
    <ReadsContext value={reads}>
      <App boot={boot}>
        <RouteContext value={route}>
          <Root>{elementOf(screen)}</Root>
        </RouteContext>
        {/* React Router's provider has an empty second child, and `useId` counts by such places. */}
        {null}
      </App>
    </ReadsContext>
  );

  const sheet = stylesheetFor(`${Boolean(user)} ${page.path}`, primaryColourOf(info));
  // A reply that comes after the last render must not travel with it.
  const render = (): { body: string; shown: PageRead[] } => ({ body: sheet.render(tree), shown: [...reads.done] });
  let { body, shown } = render();
  for (let renders = 1; renders < MOST_RENDERS && (await reads.loadMissed()); renders += 1)
    ({ body, shown } = render());

  const data: BootData = {
    ...shared,
    language,
    siteUrl: info?.general.site_url,
    isMember: Boolean(user),
    hasPluginParts,
    reads: shown,
  };
  const styles = sheet.afterTagName();
  const linked = stylesheetsOf(remotesInUse(remotes, safeMode), basePath);
  return {
    status: facts.status,
    hasCustomCode: custom !== undefined,
    html: siteDocument({
      body,
      styles,
      linked,
      strings: strings?.path,
      facts,
      info,
      user,
      custom,
      data,
      nonce,
      scripts,
      alternates,
    }),
  };
}
