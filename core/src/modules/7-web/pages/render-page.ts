import { type Alternate, type Call, CALLS, type Page, routeOf, type ShellServer } from '@askloom/sdk/contract';
import { translateFor } from '../../../host';
import {
  type Api,
  basePathOf,
  type Caller,
  isCacheable,
  newNonce,
  type PolicyAdditions,
  retryAfterOf,
  scopeFor,
} from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { policyAdditionsFor } from './custom-policy';
import { cutAtNonce, type RenderedPage } from './page-cache';
import { stringsFor } from './strings';

export interface Rendering {
  page: RenderedPage | Extract<Page, { redirect: string }>;
  /** It might differ for another visitor, as a search does when they have reached their rate limit. */
  isPersonal: boolean;
  /** None of its calls has failed. */
  isWhole: boolean;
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

/** A cookie opens only the reads that an API token could make, so not a member's own tokens, for one. */
function isOpenToPages(name: string): boolean {
  const call = (CALLS as Record<string, Call | undefined>)[name];
  return call !== undefined && name.startsWith('GET ') && scopeFor(call, true) !== null;
}

/** Has the shell render a page, with its calls made in process. */
export async function renderPage(
  site: Site,
  api: Api,
  shell: ShellServer,
  url: string,
  caller: Caller,
  browserLanguage?: string,
): Promise<Rendering> {
  const { settings, plugins } = site;
  const nonce = newNonce();
  const repeats: RenderedPage['repeats'] = [];
  let [isPersonal, isWhole] = [false, true];
  let retryAfter: number | undefined;

  const page = await shell.renderPage({
    url,
    basePath: basePathOf(settings.current.general.site_url),
    language: caller.language,
    browserLanguage,
    strings: stringsFor(site, caller.language),
    nonce,
    alternates: alternatesOf(site, caller.language),
    async call(name, input) {
      if (!isOpenToPages(name)) return undefined;
      let isReusable = isCacheable(name);
      const onReuse: Caller['onReuse'] = (repeat) => {
        isReusable = true;
        repeats.push(repeat);
      };
      const envelope = await api.invoke(name, { onReuse, ...caller }, input);
      isPersonal ||= !isReusable;
      isWhole &&= envelope.code === 200;
      if (envelope.code === 429) retryAfter = retryAfterOf(envelope);
      return envelope;
    },
  });
  if ('redirect' in page) return { page, isPersonal, isWhole };

  const allowed: PolicyAdditions = page.hasCustomCode ? policyAdditionsFor(settings.current.custom) : { origins: [] };
  allowed.origins.push(...plugins.active().flatMap(({ plugin }) => plugin.manifest.origins ?? []));
  const status = retryAfter ? 429 : page.status;
  return { page: { status, retryAfter, ...cutAtNonce(page.html, nonce), allowed, repeats }, isPersonal, isWhole };
}
