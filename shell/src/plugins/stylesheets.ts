import type { Remote } from '@askloom/sdk/contract';
import { useEffect } from 'react';
import { useBoot } from '../runtime/boot';
import { useRemotes } from './slot';

export const STYLESHEET_MARK = 'data-plugin-styles';

export function stylesheetsOf(remotes: Remote[], basePath: string): string[] {
  return remotes.flatMap(({ stylesheet }) => (stylesheet ? basePath + stylesheet : []));
}

/** The server links them in the head. This follows plugins that come, go or are upgraded while the tab is open. */
export function usePluginStylesheets(): void {
  const wanted = stylesheetsOf(useRemotes(), useBoot().basePath).join();
  useEffect(() => {
    const links = [...document.querySelectorAll(`link[${STYLESHEET_MARK}]`)];
    if (links.map((link) => link.getAttribute('href')).join() === wanted) return;
    for (const link of links) link.remove();
    for (const href of wanted.split(',').filter(Boolean))
      document.head
        .appendChild(Object.assign(document.createElement('link'), { rel: 'stylesheet', href }))
        .toggleAttribute(STYLESHEET_MARK);
  }, [wanted]);
}
