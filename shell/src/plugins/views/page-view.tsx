import type { Input, PluginPage, Remote } from '@askloom/sdk/contract';
import { Skeleton, Stack, useAddress } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { PageAddress } from '../../runtime/page-loader';
import { useParams } from '../../runtime/route';
import { usePage } from '../../runtime/use-page';
import { ErrorPage } from '../../ui/error-page';
import { PluginFailed } from '../remote-part';
import { ViewHtml } from './view-html';
import { useView, type View } from './views-api';

export interface PageOfPlugin {
  remote: Remote;
  page: PluginPage;
}

/** A loader is told the path only as the router has decoded it. */
export const pathIn = (params: PageAddress['params']): string =>
  `/${(params['*'] ?? '').split('/').map(encodeURIComponent).join('/')}`;

export function viewInput({ remote, page }: PageOfPlugin, { params, query }: PageAddress): Input<'GET plugin/view'> {
  const address = pathIn(params) + (query.size > 0 ? `?${query.toString()}` : '');
  return { plugin_slug_name: remote.slug_name, name: page.path, address: address.slice(0, 2000) };
}

function Drawn({ remote, page, view }: PageOfPlugin & { view?: View }): ReactNode {
  const title = view?.title || page.title;
  const hasFailed = view?.status === 'failed';
  // So that a search engine comes back later, and keeps what it has.
  usePage(title, { description: view?.description, status: hasFailed ? 503 : 200 });
  if (!view) return <Skeleton />;
  return (
    <Stack>
      {!view.html.includes('<h1') && <h1 dir="auto">{title}</h1>}
      {hasFailed ? (
        <PluginFailed name={remote.name} />
      ) : (
        <ViewHtml slug={remote.slug_name} name={page.path} html={view.html} />
      )}
    </Stack>
  );
}

/** A page that a server half fills. */
export function PageView(found: PageOfPlugin): ReactNode {
  const view = useView(viewInput(found, { params: useParams(), query: useAddress().query }));
  return view?.status === 'empty' ? <ErrorPage status={404} /> : <Drawn {...found} view={view} />;
}
