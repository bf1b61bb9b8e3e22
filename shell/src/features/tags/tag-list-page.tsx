import type { Input } from '@askloom/sdk/contract';
import {
  Card,
  EmptyState,
  formatCount,
  Muted,
  Pager,
  Row,
  Stack,
  Tabs,
  useAddress,
  useTranslate,
} from '@askloom/sdk/ui';
import { Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { AFRESH } from '../../api/api';
import type { PageLoader } from '../../app/page-loader';
import { usePage } from '../../app/use-page';
import { Loaded } from '../errors/loaded';
import { FilterBox, filterIn } from '../frame/filter-box';
import { choiceIn, pageIn } from '../frame/query-values';
import { useLocale } from '../frame/time';
import { TagLink } from '../posts/tag-list';
import { tagsApi } from './tags-api';

const PAGE_SIZE = 20;
const ORDERS = ['popular', 'name', 'newest'] as const;

function inputFor(query: URLSearchParams): Input<'GET tags/page'> & { page: number; query_cond: string } {
  return {
    page: pageIn(query),
    page_size: PAGE_SIZE,
    query_cond: choiceIn(query, 'order', ORDERS),
    slug_name: filterIn(query, 'filter'),
  };
}

export const loadTagList: PageLoader = (store, { query }) =>
  store.dispatch(tagsApi.endpoints.tags.initiate(inputFor(query), AFRESH));

const Grid = styled.div`
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
  gap: var(--space-3);

  > * {
    display: grid;
    align-content: space-between;
    justify-items: start;
    gap: var(--space-2);
    font-size: 0.875rem;
    overflow-wrap: anywhere;
  }
`;

export function TagListPage(): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const input = inputFor(useAddress().query);
  const query = tagsApi.useTagsQuery(input);
  usePage(t('tags.title'), { canonicalPath: input.page > 1 ? `/tags?page=${input.page}` : '/tags' });

  return (
    <Stack>
      <h1>{t('tags.title')}</h1>
      <Row $spread>
        <FilterBox param="filter" label={t('tags.filter')} />
        <Tabs
          label={t('order.label')}
          param="order"
          current={input.query_cond}
          options={ORDERS.map((value) => ({ value, label: t(`order.${value}`) }))}
        />
      </Row>
      <Loaded query={query}>
        {({ count, list }) => (
          <>
            <Grid>
              {list.map((tag) => (
                <Card key={tag.tag_id}>
                  <TagLink tag={tag} />
                  {tag.description && <p dir="auto">{tag.description}</p>}
                  <Muted>
                    {t('questions.count', {
                      count: tag.question_count,
                      shown: formatCount(tag.question_count, locale),
                    })}
                  </Muted>
                </Card>
              ))}
            </Grid>
            {count === 0 && (
              <EmptyState
                icon={<Tags size={40} strokeWidth={1.4} aria-hidden />}
                title={t('tags.none.title')}
                message={t('tags.none.message')}
              />
            )}
            <Pager page={input.page} size={PAGE_SIZE} count={count} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}
