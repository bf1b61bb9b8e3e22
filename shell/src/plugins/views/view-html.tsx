import { useNavigate, useReachableUploads, useSiteInfo } from '@askloom/sdk/ui';
import { type MouseEvent, type ReactNode, useMemo, useState } from 'react';
import { styled } from 'styled-components';
import { useBoot } from '../../runtime/boot';
import { Prose } from '../../ui/prose';
import { useScrollingBlocks } from '../../ui/use-scrolling-blocks';

/** A post's look, fitted to each place. Nothing here is stronger than a class, so that a stylesheet can overrule it. */
const Html = styled(Prose)`
  font-size: inherit;

  h1 {
    font-size: var(--text-title);
  }
  &:where([data-view='sidebar'], [data-view='home']) {
    padding: var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
  }
  &:where([data-view='sidebar'], [data-view='footer']) {
    font-size: 0.875rem;
  }
  &[data-view='sidebar'] :is(h1, h2, h3) {
    font-size: var(--text-ui);
  }
  &:where([data-view='footer']) {
    margin-block-end: var(--space-3);
  }
  &[data-view='side-nav'] a[href],
  &[data-view='header'] a:not(:hover) {
    text-decoration: none;
  }
  &:where([data-view='header']) {
    padding-inline: var(--space-2);
    white-space: nowrap;
  }
  &[data-view='header'] a {
    color: inherit;
  }
  &:is([data-view='side-nav'], [data-view='footer']) :is(ul, ol) {
    padding: 0;
    list-style: none;
  }
  &[data-view='side-nav'] > :is(h1, h2, h3, p:not(:has(a))) {
    margin: 0;
    padding: var(--space-4) var(--space-3) var(--space-1);
    font-size: var(--text-small);
  }
`;

/** These are served by the site, and are no pages of the app. */
const NOT_A_PAGE = /^\/(answer|static|uploads|sitemap)\/|^\/[^/]+\.\w+$/;

/** HTML from a plugin's server half, which the site has sanitised. */
export function ViewHtml({ slug, name, html: given }: { slug: string; name: string; html: string }): ReactNode {
  const html = useReachableUploads()(given);
  const navigate = useNavigate();
  const { basePath } = useBoot();
  const { site_url: siteUrl } = useSiteInfo().general;
  const [element, setElement] = useState<HTMLElement | null>(null);
  const content = useMemo(() => ({ __html: html }), [html]);
  useScrollingBlocks(element, html);

  const follow = (event: MouseEvent): void => {
    const link = (event.target as Element).closest('a');
    if (!link || link.target || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    const home = [siteUrl, location.origin + basePath].find((one) => link.href.startsWith(`${one}/`));
    const isElsewhere = !link.getAttribute('href')?.startsWith('#');
    if (!home || !isElsewhere || NOT_A_PAGE.test(link.pathname.slice(basePath.length))) return;
    event.preventDefault();
    navigate(link.href.slice(home.length));
  };
  return (
    <Html
      ref={setElement}
      data-part="view"
      data-view={name}
      data-plugin={slug}
      onClick={follow}
      dangerouslySetInnerHTML={content}
    />
  );
}
