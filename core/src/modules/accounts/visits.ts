// An image tag sends no token, so a private site knows who asks for an upload by a cookie.
import { DAY, SECOND } from '../../kernel/clock';
import { basePathOf } from '../../kernel/http';
import { digest } from '../../kernel/secrets';
import type { Site } from '../site';

const MAX_AGE_SECONDS = (7 * DAY) / SECOND;

/** It follows from the token and ends with it, and the token cannot be worked out from it. */
export function visitTokenOf(token: string): string {
  return digest(`visit ${token}`);
}

/** Without a token, the cookie that removes it. */
export function visitCookie(site: Site, token?: string): string {
  const { site_url: siteUrl } = site.settings.current.general;
  return [
    `visit=${token ? visitTokenOf(token) : ''}`,
    `Path=${basePathOf(siteUrl) || '/'}`,
    `Max-Age=${token ? MAX_AGE_SECONDS : 0}`,
    'HttpOnly',
    'SameSite=Lax',
    ...(siteUrl.startsWith('https:') ? ['Secure'] : []),
  ].join('; ');
}

export function visitTokenIn(cookies = ''): string | undefined {
  return /(?:^|;\s*)visit=([\w-]+)/.exec(cookies)?.[1];
}
