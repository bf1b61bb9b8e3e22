import type { ShellServer } from '@askloom/sdk/contract';
import { Router } from 'express';
import { immutableFiles } from '../../../kernel/http';
import type { Site } from '../../1-base/site';

/** The built shell: its server bundle, and the folder with its files for browsers. */
export interface ShellBuild {
  server: ShellServer;
  assetsDir: string;
}

/** What the wizard needs too. */
export function assetRoutes({ assetsDir }: ShellBuild): Router {
  return Router()
    .use('/static/shell', immutableFiles(assetsDir))
    .get('/favicon.ico', (_request, response) => response.sendFile('favicon.svg', { root: assetsDir, maxAge: '1h' }));
}

/** The files that the admin supplies. These go before the stock ones. */
export function ownAssetRoutes({ settings }: Site): Router {
  return Router()
    .get('/custom.css', (_request, response) => {
      response.type('css').set('Cache-Control', 'no-cache').send(settings.current.custom.custom_css);
    })
    .get('/favicon.ico', (_request, response, next) => {
      const { favicon, square_icon: squareIcon } = settings.current.branding;
      if (favicon || squareIcon) response.redirect(favicon || squareIcon);
      else next();
    });
}
