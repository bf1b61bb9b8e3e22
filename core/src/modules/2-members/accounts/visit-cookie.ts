// An image tag sends no token, so a private site knows who asks for an upload by a cookie.
import { DAY } from '../../../kernel/clock';
import { cookieFor, cookieIn } from '../../../kernel/http';
import { digest } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';

/** It follows from the token and ends with it, and the token cannot be worked out from it. */
export function visitTokenOf(token: string): string {
  return digest(`visit ${token}`);
}

/** Without a token, the cookie that removes it. */
export function visitCookie(site: Site, token?: string): string {
  const { site_url: siteUrl } = site.settings.current.general;
  return token ? cookieFor(siteUrl, 'visit', visitTokenOf(token), 7 * DAY) : cookieFor(siteUrl, 'visit', '', 0);
}

export function visitTokenIn(cookies?: string): string | undefined {
  return cookieIn(cookies, 'visit');
}
