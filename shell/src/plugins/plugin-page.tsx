import type { PluginPage as Page, Remote } from '@askloom/sdk/contract';
import { Skeleton, useAddress, type PluginUi } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { siteApi } from '../runtime/site-api';
import type { PageLoader } from '../runtime/page-loader';
import { PATHS } from '../runtime/paths';
import { useAppSelector } from '../runtime/store';
import { usePage } from '../runtime/use-page';
import { Redirect } from '../runtime/route';
import { ErrorPage } from '../ui/error-page';
import { RemotePart } from './remote-part';
import { useRemotes } from './slot';
import { usePageRedirect } from './use-page-redirect';

/** A plugin that was enabled a moment ago must not give a 404. */
export const loadPluginPage: PageLoader = (load) => load(siteApi.endpoints.remotes, undefined);

function Shown({ remote, page }: { remote: Remote; page: Page }): ReactNode {
  usePage(page.title);
  const show = ({ pages }: PluginUi): ReactNode => {
    const Content = pages?.[page.path];
    return Content && <Content />;
  };
  return <RemotePart remote={remote} essential show={show} />;
}

/** Any address that is not the site's own: a page of an enabled plugin, or else a 404. */
export function PluginPage(): ReactNode {
  const { path } = useAddress();
  const ready = useAppSelector(({ session }) => session.ready);
  const redirectFor = usePageRedirect();
  const [found] = useRemotes()
    .flatMap((remote) => remote.pages.map((page) => ({ remote, page })))
    .filter(({ page }) => `${path}/`.startsWith(`${page.path}/`))
    .sort((a, b) => b.page.path.length - a.page.path.length);
  if (!found) return <ErrorPage status={404} />;

  const redirect = redirectFor(found.page);
  if (!redirect) return <Shown key={found.remote.folder + found.page.path} {...found} />;
  if (redirect === PATHS.forbidden) return <ErrorPage status={403} />;
  return ready ? <Redirect to={redirect} /> : <Skeleton />;
}
