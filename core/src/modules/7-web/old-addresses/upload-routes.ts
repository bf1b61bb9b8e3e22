import { Router } from 'express';
import { basePathOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { UPLOAD_FOLDERS } from '../../2-members/uploads';
import { followOldAddress } from './follow';

/** Other products keep their files under `/uploads` too, where no page is looked for. */
export function oldUploadRoutes(site: Site): Router {
  return Router().get(new RegExp(`^/uploads/(?!(?:${UPLOAD_FOLDERS.join('|')})/)`), async (request, response, next) => {
    const moved = await followOldAddress(site, undefined, request.host, request.url);
    if (moved) response.redirect(301, basePathOf(site.settings.current.general.site_url) + moved);
    else next();
  });
}
