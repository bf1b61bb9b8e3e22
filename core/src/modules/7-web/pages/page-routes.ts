import { type Alternate, type Page, routeOf } from '@askloom/sdk/contract';
import { type Response, Router } from 'express';
import { translateFor } from '../../../host';
import {
  type Api,
  basePathOf,
  type Caller,
  callerOf,
  newNonce,
  type PolicyAdditions,
  sendDocument,
  SharedLoads,
} from '../../../kernel/http';
import { Busy, BUSY_SECONDS } from '../../../kernel/work-queue';
import type { Site } from '../../1-base/site';
import { memberOfVisitCookie } from '../../2-members/accounts';
import type { ShellBuild } from './assets';
import { policyAdditionsFor } from './custom-policy';
import { type CachedPage, COUNTS_A_VIEW, cutAtNonce, isCacheablePage, PAGES, withNonce } from './page-cache';
import { RenderTurns } from './render-turns';

const RETRY_AFTER_SECONDS = 300;

interface Rendering {
  page: CachedPage | Extract<Page, { redirect: string }>;
  /** It might differ for another visitor, as a search does when they have reached their rate limit. */
  isPersonal: boolean;
}

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

/** A page comes without a token, so this goes by the cookie. While the database is down, there is still a page to say so. */
async function isMember(site: Site, cookies?: string): Promise<boolean> {
  return (await memberOfVisitCookie(site, cookies).catch(() => undefined)) !== undefined;
}

/** Plain text, since rendering is what there is no time for. A browser tries again by itself. */
function sendBusy(response: Response, message: string): void {
  const wait = String(BUSY_SECONDS);
  response
    .status(503)
    .set({ 'Retry-After': wait, Refresh: wait, 'Cache-Control': 'no-store' })
    .type('text')
    .send(message);
}

/** What plugins offer beside a page. A private site advertises nothing. */
function alternatesOf({ plugins, settings }: Site, language: string): Alternate[] {
  if (settings.current.login.login_required) return [];
  return plugins.active().flatMap(({ plugin }) =>
    (plugin.manifest.alternates ?? []).map((link) => ({
      ...link,
      title: translateFor(plugin, language, link.title),
      path: routeOf(`GET plugins/${plugin.slug}/${link.path}`).path,
    })),
  );
}

/** Whatever is not a call or a file is a page, which the shell renders as a visitor sees it. */
export function pageRoutes(site: Site, api: Api, shell: ShellBuild): Router {
  const { db, settings, plugins } = site;
  const basePath = (): string => basePathOf(settings.current.general.site_url);

  const renders = new RenderTurns();
  const misses = new SharedLoads<Rendering>(db.cache);

  const render = async (url: string, visitor: Caller): Promise<Rendering> => {
    const nonce = newNonce();
    const calls: { name: string; input: object; code: number }[] = [];
    const { value: page, keep } = await db.cache.load(() =>
      shell.server.renderPage({
        url,
        basePath: basePath(),
        language: visitor.language,
        nonce,
        alternates: alternatesOf(site, visitor.language),
        async call(name, input = {}) {
          const envelope = await api.invoke(name, visitor, input);
          calls.push({ name, input, code: envelope.code });
          return envelope;
        },
      }),
    );
    const isPersonal = !isCacheablePage(calls.map(({ name }) => name));
    if ('redirect' in page) return { page, isPersonal };

    const allowed: PolicyAdditions = page.hasCustomCode ? policyAdditionsFor(settings.current.custom) : { origins: [] };
    allowed.origins.push(...plugins.active().flatMap(({ plugin }) => plugin.manifest.origins ?? []));
    const viewed = calls.filter(({ name }) => name === COUNTS_A_VIEW).map(({ input }) => input);
    const rendered = { status: page.status, parts: cutAtNonce(page.html, nonce), allowed, viewed };
    if (!isPersonal && page.status === 200 && calls.every(({ code }) => code === 200)) keep(PAGES, url, rendered);
    return { page: rendered, isPersonal };
  };

  /** For a page that was rendered for someone else. A site that is too busy leaves the view uncounted. */
  const countViews = async ({ viewed }: CachedPage, visitor: Caller): Promise<void> => {
    const requester = { viewer: undefined, isAbandoned: visitor.isAbandoned };
    for (const input of viewed) {
      const count = (): Promise<unknown> => api.invoke(COUNTS_A_VIEW, visitor, input);
      await api.queues.run('views', requester, () => undefined, count).catch(() => undefined);
    }
  };

  const renderOrShare = async (url: string, visitor: Caller, isUrgent: boolean): Promise<Rendering['page']> => {
    let isOwn = false;
    const renderInTurn = (isAbandoned?: () => boolean): Promise<Rendering> => {
      isOwn = true;
      return renders.run(() => render(url, { ...visitor, isAbandoned }), { isUrgent, isAbandoned });
    };
    // A member does not share a render that is waiting among the visitors'.
    const { page, isPersonal } = await misses.get(`${isUrgent} ${url}`, visitor, renderInTurn);
    if (isOwn) return page;
    if (isPersonal) return (await renderInTurn(visitor.isAbandoned)).page;
    if (!('redirect' in page)) await countViews(page, visitor);
    return page;
  };

  return Router()
    .get('/install', (_request, response) => response.redirect(`${basePath()}/`))
    .get(/^\/(?!static\/)/, async (request, response) => {
      const url = isDecodable(request.path) ? request.url : '/404';
      const visitor = { ...callerOf(request), token: '', language: settings.current.interface.language, forPage: true };
      let page: Rendering['page'] | undefined = db.cache.get(PAGES, url);
      try {
        if (page) await countViews(page, visitor);
        else page = await renderOrShare(url, visitor, await isMember(site, request.headers.cookie));
      } catch (error) {
        if (!(error instanceof Busy)) throw error;
        return sendBusy(response, site.languages.translator(visitor.language)(error.text.key));
      }
      // A browser would keep a 301 for good, but a new tag may take an old tag's address.
      if ('redirect' in page)
        return response.set('Cache-Control', 'no-cache').redirect(page.status ?? 302, basePath() + page.redirect);

      if (page.status === 503) response.set('Retry-After', String(RETRY_AFTER_SECONDS));
      const nonce = newNonce();
      sendDocument(response, page.status, withNonce(page.parts, nonce), nonce, page.allowed);
    });
}
