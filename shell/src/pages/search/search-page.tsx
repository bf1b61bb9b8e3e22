import { EmptyState, useAddress, useTranslate } from '@askloom/sdk/ui';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Slot } from '../../plugins/slot';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { Columns } from '../../shared/layout/columns';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { Filters } from './filters';
import { Results } from './results';
import { inputFor, searchApi } from './search-api';
import { Credit, Operators } from './sidebar';

export const loadSearch: PageLoader = async (load, { query }, info) => {
  const input = inputFor(query);
  await Promise.all([
    load(searchApi.endpoints.provider, undefined),
    info.has_spaces && load(spacesApi.endpoints.spaces, undefined),
  ]);
  if (input.q) await load(searchApi.endpoints.search, input);
};

export function SearchPage(): ReactNode {
  const t = useTranslate();
  const input = inputFor(useAddress().query);
  usePage(input.q ? t('search.page_title', { query: input.q }) : t('nav.search'));
  return (
    <Columns
      sidebar={
        <>
          <Operators />
          <Credit />
        </>
      }
    >
      <h1>{t('nav.search')}</h1>
      <Filters input={input} />
      {input.q && <Slot name="search" props={{ query: input.q }} />}
      {input.q ? (
        <Results input={input} />
      ) : (
        <EmptyState
          icon={<Search size={40} strokeWidth={1.4} aria-hidden />}
          title={t('search.start.title')}
          message={t('search.start.message')}
        />
      )}
    </Columns>
  );
}
