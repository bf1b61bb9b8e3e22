import { type Request, type Response, Router } from 'express';
import {
  type Api,
  basePathOf,
  type Caller,
  callerOf,
  type Member,
  newNonce,
  sendDocument,
  SharedLoads,
} from '../../../kernel/http';
import { Busy, BUSY_SECONDS } from '../../../kernel/work-queue';
import { browserLanguage, type Site, siteLanguage } from '../../1-base/site';
import { languageOf, memberOfVisitCookie, renewedVisitCookie } from '../../2-members/accounts';
import { followOldAddress } from '../old-addresses';
import type { ShellBuild } from './assets';
import { Admission, PAGES, withNonce } from './page-cache';
import { type Rendering, renderPage } from './render-page';
import { RenderTurns } from './render-turns';

const RETRY_AFTER_SECONDS = 300;

const keyOf = (url: string, { language }: Caller): string => `${language} ${url}`;

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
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

/** Whatever is not a call or a file is a page. Visitors share theirs, and a member's is their own. */
export function pageRoutes(site: Site, api: Api, shell: ShellBuild): Router {
  const { db, settings } = site;
  const basePath = (): string => basePathOf(settings.current.general.site_url);
  const renders = new RenderTurns();
  const admission = new Admission();
  const misses = new SharedLoads<Rendering>(db.cache);

  const render = (url: string, caller: Caller, visitor = caller): Promise<Rendering> =>
    renderPage(
      site,
      api,
      shell.server,
      url,
      caller,
      visitor.language === siteLanguage(site) ? undefined : visitor.language,
    );

  const renderForVisitor = async (url: string, visitor: Caller): Promise<Rendering> => {
    const { value: rendering, keep } = await db.cache.load(() => render(url, visitor));
    const { page, isPersonal, isWhole } = rendering;
    if (isPersonal || !isWhole || 'redirect' in page || page.status !== 200) return rendering;
    const key = keyOf(url, visitor);
    if (admission.admits(key)) keep(PAGES, key, page);
    return rendering;
  };

  const visitorsPage = async (url: string, visitor: Caller): Promise<Rendering['page']> => {
    let isOwn = false;
    const renderInTurn = (isAbandoned?: () => boolean): Promise<Rendering> => {
      isOwn = true;
      return renders.run(() => renderForVisitor(url, { ...visitor, isAbandoned }), { isAbandoned });
    };
    const key = keyOf(url, visitor);
    const cached = db.cache.get(PAGES, key);
    const { page, isPersonal } = cached
      ? { page: cached, isPersonal: false }
      : await misses.get(key, visitor, renderInTurn);
    if (isOwn) return page;
    if (isPersonal) return (await renderInTurn(visitor.isAbandoned)).page;
    if ('repeats' in page) for (const repeat of page.repeats) repeat(visitor);
    return page;
  };

  /** Members go before visitors, and each waits behind their own pages first. */
  const membersPage = async (url: string, visitor: Caller, viewer: Member): Promise<Rendering['page']> => {
    const { isAbandoned } = visitor;
    const caller = { ...visitor, pageViewer: viewer, language: await languageOf(site, viewer.id, visitor.language) };
    const inTurn = (): Promise<Rendering> =>
      renders.run(() => render(url, caller, visitor), { isUrgent: true, isAbandoned });
    return (await api.queues.run('pages', { viewer, isAbandoned }, () => undefined, inTurn)).page;
  };

  const pageFor = async (request: Request, response: Response): Promise<Rendering['page']> => {
    const url = isDecodable(request.path) ? request.url : '/404';
    const { cookie } = request.headers;
    const caller = callerOf(request);
    const visitor = { ...caller, token: '', language: browserLanguage(site, caller.language, cookie), forPage: true };
    // While the database is down, there is still a page to say so.
    const member = cookie && (await memberOfVisitCookie(site, cookie).catch(() => undefined));
    response.setHeader('Vary', settings.current.interface.detect_language ? 'Cookie, Accept-Language' : 'Cookie');
    // Nor may a redirect be kept: a browser would keep a 301 for good, but a new tag may take an old tag's address.
    response.setHeader('Cache-Control', member ? 'private, no-store' : 'no-cache');
    if (member) response.setHeader('Set-Cookie', renewedVisitCookie(site, cookie));
    const page = await (member ? membersPage(url, visitor, member) : visitorsPage(url, visitor));

    // Every path of a private site gives a visitor the same page, and some products put whole addresses into a query.
    const mayBeOld = page.status === 404 || (!member && settings.current.login.login_required) || url.startsWith('/?');
    const moved =
      mayBeOld && (await followOldAddress(site, member || undefined, request.host, url).catch(() => undefined));
    return moved ? { redirect: moved, status: 301 } : page;
  };

  return Router()
    .get('/install', (_request, response) => response.redirect(`${basePath()}/`))
    .get(/^\/(?!static\/)/, async (request, response) => {
      let page: Rendering['page'];
      try {
        page = await pageFor(request, response);
      } catch (error) {
        if (!(error instanceof Busy)) throw error;
        const language = browserLanguage(site, callerOf(request).language, request.headers.cookie);
        return sendBusy(response, site.languages.translator(language)(error.text.key));
      }
      if ('redirect' in page) return response.redirect(page.status ?? 302, basePath() + page.redirect);

      const wait = page.status === 503 ? RETRY_AFTER_SECONDS : page.retryAfter;
      if (wait) response.set('Retry-After', String(wait));
      const nonce = newNonce();
      sendDocument(response, page.status, withNonce(page, nonce), nonce, page.allowed);
    });
}
