import { basePathOf } from '../../../kernel/http';

const NOT_FOR_CRAWLERS = [
  '/admin',
  '/search',
  '/install',
  '/review',
  '/users/login',
  '/users/register',
  '/users/account-',
  '/users/password-reset',
  '/users/*/*',
  '/answer/',
  '/*?code=',
];

/** What robots.txt says until an admin writes their own. */
export function robotsText(siteUrl: string): string {
  const rules = NOT_FOR_CRAWLERS.map((path) => `Disallow: ${basePathOf(siteUrl)}${path}\n`);
  return `User-agent: *\n${rules.join('')}\nSitemap: ${siteUrl}/sitemap.xml\n`;
}
