import type { RequestHandler } from 'express';

/** A site's address as it is stored: without the spaces of a paste, or a slash at its end. */
export function normalizeSiteUrl(typed: string): string {
  return new URL(typed.trim()).origin + basePathOf(typed.trim());
}

/** The prefix in a site's address: empty, or a path such as `/qa`. */
export function basePathOf(siteUrl: string): string {
  return new URL(siteUrl).pathname.replace(/\/$/, '');
}

/**
 * Takes the prefix off each request, so that nothing after this needs to know it. The prefix is read
 * every time, because an admin can change the site's address while it runs.
 */
export function underBasePath(current: () => string): RequestHandler {
  return (request, response, next) => {
    const prefix = current();
    const { path } = request;
    if (path.startsWith(`${prefix}/`)) {
      request.url = request.url.slice(prefix.length);
      next();
    } else if (path === '/healthz' || path === '/readyz') {
      next();
    } else if (path === '/' || path === prefix) {
      response.redirect(`${prefix}/${request.url.slice(path.length)}`);
    } else {
      response.sendStatus(404);
    }
  };
}
