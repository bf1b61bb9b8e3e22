import { useSyncExternalStore } from 'react';
import { useSiteInfo } from './site';

const neverChanges = () => (): void => undefined;

/**
 * Gives a function that points the site's uploads, in an address or in HTML, at the host that this page came from.
 * That differs from the site's address on a copy that was restored on another port, for one.
 */
export function useReachableUploads(): (text: string) => string {
  const { site_url: siteUrl } = useSiteInfo().general;
  // The site stores its address in the form that `URL` gives it.
  const origin = siteUrl.split('/', 3).join('/');
  const here = useSyncExternalStore(
    neverChanges,
    () => location.origin,
    () => origin,
  );
  if (here === origin) return (text) => text;
  const folder = `${siteUrl}/uploads/`;
  return (text) => text.replaceAll(folder, folder.replace(origin, here));
}
