import { Router } from 'express';
import { basePathOf, callerOf, newNonce, sendDocument, type Allowances, type Api } from '../../kernel/http';
import type { Site } from '../site';
import type { ShellBuild } from './assets';
import { allowancesFor } from './custom-policy';

const RETRY_AFTER_SECONDS = 300;

function isDecodable(path: string): boolean {
  try {
    decodeURIComponent(path);
    return true;
  } catch {
    return false;
  }
}

/** Whatever is not a call or a file is a page, which the shell renders as a visitor sees it. */
export function pageRoutes(site: Site, api: Api, shell: ShellBuild): Router {
  const basePath = (): string => basePathOf(site.settings.current.general.site_url);

  return Router()
    .get('/install', (_request, response) => response.redirect(`${basePath()}/`))
    .get(/^\/(?!static\/)/, async (request, response) => {
      const nonce = newNonce();
      const visitor = {
        ...callerOf(request),
        token: '',
        language: site.settings.current.interface.language,
        forPage: true,
      };
      const page = await shell.server.renderPage({
        url: isDecodable(request.path) ? request.url : '/404',
        basePath: basePath(),
        language: visitor.language,
        nonce,
        call: (name, input) => api.invoke(name, visitor, input),
      });
      if ('redirect' in page) return response.redirect(basePath() + page.redirect);

      const allowed: Allowances = page.hasCustomCode ? allowancesFor(site.settings.current.custom) : { origins: [] };
      allowed.origins.push(...site.plugins.active().flatMap(({ plugin }) => plugin.manifest.origins ?? []));
      if (page.status === 503) response.set('Retry-After', String(RETRY_AFTER_SECONDS));
      sendDocument(response, page.status, page.html, nonce, allowed);
    });
}
