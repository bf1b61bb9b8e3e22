import { useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useEffect } from 'react';
import { useBoot, type PageFacts } from './boot';

interface PageDetails extends Partial<Omit<PageFacts, 'title' | 'canonical'>> {
  /** The page's one true path, without the base path. */
  canonicalPath?: string;
}

/** Names the page: in the tab, and on the server in the document's head and status. */
export function usePage(name: string | undefined, { status = 200, canonicalPath, ...facts }: PageDetails = {}): void {
  const t = useTranslate();
  const { general } = useSiteInfo();
  const title = (name ? [name, general.name] : [general.name, general.short_description]).filter(Boolean).join(' - ');

  useBoot().describePage?.({
    title,
    status,
    ...facts,
    description:
      facts.description ||
      general.description ||
      general.short_description ||
      t('nav.description', { site: general.name }),
    canonical: canonicalPath && general.site_url + canonicalPath,
  });
  useEffect(() => {
    document.title = title;
  }, [title]);
}
