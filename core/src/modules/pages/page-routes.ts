import { Router } from 'express';
import { basePathOf, callerOf, newNonce, sendDocument, type Api } from '../../kernel/http';
import type { Site } from '../site';
import type { ShellBuild } from './assets';
import { seoSettings } from './site-info';

const KEEP_OUT = 'User-agent: *\nDisallow: /\n';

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
    .get('/robots.txt', (_request, response) => {
      response.type('text').send(site.settings.current.login.login_required ? KEEP_OUT : seoSettings(site).robots);
    })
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
      if ('redirect' in page) response.redirect(basePath() + page.redirect);
      else
        sendDocument(
          response,
          page.status,
          page.html,
          nonce,
          site.plugins.active().flatMap(({ plugin }) => plugin.manifest.origins ?? []),
        );
    });
}
