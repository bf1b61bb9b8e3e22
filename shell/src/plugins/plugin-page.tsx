import type { Remote } from '@askloom/sdk/contract';
import { Skeleton, useAddress } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { siteApi } from '../runtime/site-api';
import type { PageLoader } from '../runtime/page-loader';
import { PATHS } from '../runtime/paths';
import { useAppSelector } from '../runtime/store';
import { usePage } from '../runtime/use-page';
import { Redirect } from '../runtime/route';
import { ErrorPage } from '../ui/error-page';
import { RemotePart } from './remote-part';
import { remotesInUse, useRemotes } from './slot';
import { usePageRedirect } from './use-page-redirect';
import { type PageOfPlugin, PageView, pathIn, viewInput } from './views/page-view';
import { viewsApi } from './views/views-api';

/** Of several that cover the path, the one that is nearest to it. */
function pageAt(remotes: Remote[], path: string): PageOfPlugin | undefined {
  return remotes
    .flatMap((remote) => remote.pages.map((page) => ({ remote, page })))
    .filter(({ page }) => `${path}/`.startsWith(`${page.path}/`))
    .sort((a, b) => b.page.path.length - a.page.path.length)[0];
}

const hasView = ({ remote, page }: PageOfPlugin): boolean => remote.views.includes(page.path);

export const loadPluginPage: PageLoader = async (load, address) => {
  // A plugin that was enabled a moment ago must not give a 404.
  const { data: remotes } = await load(siteApi.endpoints.remotes, undefined);
  const found = pageAt(remotesInUse(remotes, address.query.has('safe-mode')), pathIn(address.params));
  if (found && hasView(found)) await load(viewsApi.endpoints.view, viewInput(found, address));
};

/** It comes before a view, which may give the page another title. */
function Titled({ title }: { title: string }): null {
  usePage(title);
  return null;
}

function Shown(found: PageOfPlugin): ReactNode {
  const { remote, page } = found;
  const view = hasView(found) && <PageView {...found} />;
  if (view && !remote.has_browser_half) return view;
  return (
    <>
      <Titled title={page.title} />
      <RemotePart remote={remote} essential pick={({ pages }) => pages?.[page.path]} view={view} />
    </>
  );
}

/** Any address that is not the site's own: a page of an enabled plugin, or else a 404. */
export function PluginPage(): ReactNode {
  const { path } = useAddress();
  const ready = useAppSelector(({ session }) => session.ready);
  const redirectFor = usePageRedirect();
  const found = pageAt(useRemotes(), path);
  if (!found) return <ErrorPage status={404} />;

  const redirect = redirectFor(found.page);
  if (!redirect) return <Shown key={found.remote.folder + found.page.path} {...found} />;
  if (redirect === PATHS.forbidden) return <ErrorPage status={403} />;
  return ready ? <Redirect to={redirect} /> : <Skeleton />;
}
