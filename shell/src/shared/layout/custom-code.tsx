import type { CustomCode, SiteInfo } from '@askloom/sdk/contract';
import { useAddress, useSiteInfo } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useBoot } from '../../runtime/boot';
import { isOnTheWayIn } from '../../runtime/paths';

/** The console and the way to it never run the admin's own code, so that a mistake in it can always be undone. */
export function customCodeFor(info: SiteInfo, path: string, safeMode: boolean): CustomCode | undefined {
  const isSpared = safeMode || /^\/admin(\/|$)/i.test(path) || isOnTheWayIn(path);
  return isSpared || !Object.values(info.custom_css_html).some(Boolean) ? undefined : info.custom_css_html;
}

/** Code cannot be taken out of a document, nor its policy changed, so going where other code applies loads a new one. */
export function useCustomCodeEffects(): void {
  const { safeMode } = useBoot();
  const { path } = useAddress();
  const wanted = JSON.stringify(customCodeFor(useSiteInfo(), path, safeMode));
  const [loaded] = useState(wanted);
  // Only on arriving at a page, when nothing has been typed there yet.
  const reloadIfOther = useEffectEvent(() => void (wanted !== loaded && location.reload()));
  useEffect(() => reloadIfOther(), [path]);
}

/** Added once the page is live, and beyond React's reach, so that its scripts run and broken markup stays in its box. */
export function CustomSidebar(): ReactNode {
  const { customSidebar: html } = useBoot();
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (html) void import('./custom-html').then(({ sidebarOf }) => box.current?.replaceChildren(sidebarOf(html)));
  }, [html]);

  return html ? <div ref={box} /> : null;
}
