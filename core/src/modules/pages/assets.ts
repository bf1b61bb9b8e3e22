import type { ShellServer } from '@askloom/sdk/contract';
import { Router } from 'express';
import { immutableFiles } from '../../kernel/http';

/** The built shell: its server bundle, and the folder with its files for browsers. */
export interface ShellBuild {
  server: ShellServer;
  assetsDir: string;
}

export function assetRoutes({ assetsDir }: ShellBuild): Router {
  return Router()
    .use('/static/shell', immutableFiles(assetsDir))
    .get('/favicon.ico', (_request, response) => response.sendFile('favicon.svg', { root: assetsDir, maxAge: '1d' }));
}
