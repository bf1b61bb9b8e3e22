// A browser sends no token for a page or an image, so the site knows by a cookie who asks for those.
import { DAY } from '../../../kernel/clock';
import { cookieFor, cookieIn } from '../../../kernel/http';
import { digest } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';

/** It follows from the token and ends with it, and the token cannot be worked out from it. */
export function visitTokenOf(token: string): string {
  return digest(`visit ${token}`);
}

function cookieWith(site: Site, visitToken = ''): string {
  return cookieFor(site.settings.current.general.site_url, 'visit', visitToken, visitToken ? 7 * DAY : 0);
}

/** Without a token, the cookie that removes it. */
export function visitCookie(site: Site, token?: string): string {
  return cookieWith(site, token && visitTokenOf(token));
}

/** So that it lasts as its session does, for a week from its last use. */
export function renewedVisitCookie(site: Site, cookies: string): string {
  return cookieWith(site, visitTokenIn(cookies));
}

export function visitTokenIn(cookies?: string): string | undefined {
  return cookieIn(cookies, 'visit');
}
