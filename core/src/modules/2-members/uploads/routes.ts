import path from 'node:path';
import { unescape } from 'node:querystring';
import { type Request, type Response, Router } from 'express';
import { LRUCache } from 'lru-cache';
import { invalid, Refusal } from '../../../kernel/errors';
import { type Api, basePathOf, isActivated, storable } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { memberOfVisitCookie } from '../accounts';
import { thumbnailOf } from './images';
import { type Upload, uploads, uploadsDir } from './model';
import { contentOf } from './storage';
import { ATTACHMENTS, uploadFile } from './upload-file';

const LARGEST_THUMBNAIL = 1024;
const THUMBNAIL_CACHE_BYTES = 16 * 2 ** 20;
const STORED_PATH = /^[a-z]+\/[\w.-]+$/;

export function setUpUploads(site: Site, api: Api): void {
  api.on('POST file', ({ viewer, input, file, filename = '' }) => {
    if (!file) throw invalid('file', 'validation.bad_upload');
    return uploadFile(site, viewer, input.source, { name: filename, content: file });
  });
}

/** Apache Answer's address of an attachment, which imported posts hold: its name without an extension, then what to save it as. */
const IMPORTED_ATTACHMENT = /^files\/post\/([\w-]+)\/([^/]+)$/;

async function findUpload({ db }: Site, address: string): Promise<Upload | undefined> {
  if (STORED_PATH.test(address)) return db.find(uploads, { path: address });
  const [, name, escaped = ''] = IMPORTED_ATTACHMENT.exec(address) ?? [];
  const filename = unescape(escaped);
  const upload =
    name &&
    (await db.find(uploads, { path: storable(`${ATTACHMENTS}/${name}${path.extname(filename).toLowerCase()}`) }));
  return upload ? { ...upload, filename } : undefined;
}

function thumbnailSide({ query }: Request, upload: Upload): number | undefined {
  const side = Number(query.s);
  const isWanted = Number.isInteger(side) && side > 0 && /^(avatar|post)\//.test(upload.path);
  return isWanted ? Math.min(side, LARGEST_THUMBNAIL) : undefined;
}

/** Serves what members have uploaded. A name is never used twice, so a browser may keep each for good. */
export function uploadFiles(site: Site): Router {
  // In memory and bounded, since anyone can ask for a thousand sizes of every image.
  const thumbnails = new LRUCache<string, Buffer, { upload: Upload; side: number }>({
    maxSize: THUMBNAIL_CACHE_BYTES,
    sizeCalculation: (image) => image.length,
    fetchMethod: async (_key, _stale, { context }) => thumbnailOf(await contentOf(site, context.upload), context.side),
    ignoreFetchAbort: true,
  });

  const serve = async (request: Request, response: Response): Promise<void> => {
    const { login, general } = site.settings.current;
    const stored = request.path.slice('/uploads/'.length);
    const isGuarded = login.login_required && !stored.startsWith('branding/');
    if (isGuarded && !isActivated(await memberOfVisitCookie(site, request.headers.cookie))) {
      return response.redirect(`${basePathOf(general.site_url)}/403`);
    }
    const upload = await findUpload(site, stored);
    if (!upload) throw new Refusal('base.not_found');

    const side = thumbnailSide(request, upload);
    const thumbnail = side && (await thumbnails.fetch(`${side} ${upload.path}`, { context: { upload, side } }));
    const content = thumbnail || (await contentOf(site, upload));
    const headers = {
      'Cache-Control': `${isGuarded ? 'private' : 'public'}, max-age=31536000, immutable`,
      ...(!isGuarded && { 'Cross-Origin-Resource-Policy': 'cross-origin' }),
    };
    // Whatever an attachment holds, a browser saves it rather than showing it as a page of the site.
    if (upload.path.startsWith(`${ATTACHMENTS}/`))
      response.attachment(upload.filename).type('application/octet-stream');
    else if (typeof content !== 'string') response.type(path.extname(upload.path));
    if (typeof content === 'string')
      response.sendFile(upload.path, { root: uploadsDir(site), cacheControl: false, headers });
    else response.set(headers).send(content);
  };
  return Router().get(/^\/uploads\//, serve);
}
