import { type Alternate, routeOf } from '@askloom/sdk/contract';
import { Router } from 'express';
import pLimit from 'p-limit';
import { translateFor } from '../../../host';
import {
  type Api,
  basePathOf,
  type Caller,
  callerOf,
  newNonce,
  type PolicyAdditions,
  sendDocument,
} from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { ShellBuild } from './assets';
import { policyAdditionsFor } from './custom-policy';
import { type CachedPage, COUNTS_A_VIEW, cutAtNonce, isCacheablePage, PAGES, withNonce } from './page-cache';

const RETRY_AFTER_SECONDS = 300;
const RENDERS_AT_ONCE = 2;

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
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

  // A render makes megabytes of garbage, which is cheap to collect only while few are under way.
  const inTurn = pLimit(RENDERS_AT_ONCE);

  const render = async (url: string, visitor: Caller): Promise<CachedPage | string> => {
    const keep = db.cache.beginLoad(PAGES);
    const nonce = newNonce();
    const calls: { name: string; input: object; code: number }[] = [];
    const page = await shell.server.renderPage({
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
    });
    if ('redirect' in page) return page.redirect;

    const allowed: PolicyAdditions = page.hasCustomCode ? policyAdditionsFor(settings.current.custom) : { origins: [] };
    allowed.origins.push(...plugins.active().flatMap(({ plugin }) => plugin.manifest.origins ?? []));
    const viewed = calls.filter(({ name }) => name === COUNTS_A_VIEW).map(({ input }) => input);
    const rendered = { status: page.status, parts: cutAtNonce(page.html, nonce), allowed, viewed };
    if (
      page.status === 200 &&
      calls.every(({ code }) => code === 200) &&
      isCacheablePage(calls.map(({ name }) => name))
    )
      keep(url, rendered);
    return rendered;
  };

  return Router()
    .get('/install', (_request, response) => response.redirect(`${basePath()}/`))
    .get(/^\/(?!static\/)/, async (request, response) => {
      const url = isDecodable(request.path) ? request.url : '/404';
      const visitor = { ...callerOf(request), token: '', language: settings.current.interface.language, forPage: true };
      const kept = db.cache.get(PAGES, url);
      for (const input of kept?.viewed ?? []) await api.invoke(COUNTS_A_VIEW, visitor, input);
      const page = kept ?? (await inTurn(() => render(url, visitor)));
      if (typeof page === 'string') return response.redirect(basePath() + page);

      if (page.status === 503) response.set('Retry-After', String(RETRY_AFTER_SECONDS));
      const nonce = newNonce();
      sendDocument(response, page.status, withNonce(page.parts, nonce), nonce, page.allowed);
    });
}
