import type { PluginPage as Page, Remote } from '@askloom/sdk/contract';
import { Skeleton, useAddress, useSiteInfo, useUser, type PluginUi } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router-dom';
import { AFRESH } from '../runtime/api';
import { siteApi } from '../runtime/site-api';
import * as guards from '../runtime/guards';
import type { PageLoader } from '../runtime/page-loader';
import { PATHS } from '../runtime/paths';
import { useAppSelector } from '../runtime/store';
import { usePage } from '../runtime/use-page';
import { ErrorPage } from '../ui/error-page';
import { Filling } from './filling';
import { useRemotes } from './slot';

/** A plugin that was enabled a moment ago must not give a 404. */
export const loadPluginPage: PageLoader = (store) =>
  store.dispatch(siteApi.endpoints.remotes.initiate(undefined, AFRESH));

/** Returns where a page sends this viewer instead, if anywhere. */
export function useDetour(): (page: Page) => string | undefined {
  const visit = { user: useUser(), login: useSiteInfo().login, path: '', returnTo: PATHS.home };
  return ({ access }) => access && guards[access](visit);
}

function Shown({ remote, page }: { remote: Remote; page: Page }): ReactNode {
  usePage(page.title);
  const show = ({ pages }: PluginUi): ReactNode => {
    const Content = pages?.[page.path];
    return Content && <Content />;
  };
  return <Filling remote={remote} essential show={show} />;
}

/** Any address that is not the site's own: a page of an enabled plugin, or else a 404. */
export function PluginPage(): ReactNode {
  const { path } = useAddress();
  const ready = useAppSelector(({ session }) => session.ready);
  const detourFor = useDetour();
  const [found] = useRemotes()
    .flatMap((remote) => remote.pages.map((page) => ({ remote, page })))
    .filter(({ page }) => `${path}/`.startsWith(`${page.path}/`))
    .sort((a, b) => b.page.path.length - a.page.path.length);
  if (!found) return <ErrorPage status={404} />;

  const detour = detourFor(found.page);
  if (!detour) return <Shown key={found.remote.folder + found.page.path} {...found} />;
  if (!ready) return <Skeleton />;
  return detour === PATHS.forbidden ? <ErrorPage status={403} /> : <Navigate to={detour} replace />;
}
