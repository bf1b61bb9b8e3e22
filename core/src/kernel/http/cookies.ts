import { SECOND } from '../clock';
import { basePathOf } from './base-path';

/** A `Set-Cookie` value that scripts cannot read, for the site's own path. The value must be safe in a header. */
export function cookieFor(siteUrl: string, name: string, value: string, lifetimeMs: number): string {
  return [
    `${name}=${value}`,
    `Path=${basePathOf(siteUrl) || '/'}`,
    `Max-Age=${lifetimeMs / SECOND}`,
    'HttpOnly',
    'SameSite=Lax',
    ...(siteUrl.startsWith('https:') ? ['Secure'] : []),
  ].join('; ');
}

export function cookieIn(header: string | undefined, name: string): string | undefined {
  return new RegExp(`(?:^|;\\s*)${name}=([\\w-]+)`).exec(header ?? '')?.[1];
}
