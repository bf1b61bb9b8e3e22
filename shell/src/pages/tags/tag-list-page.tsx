import type { Input } from '@askloom/sdk/contract';
import {
  ButtonLink,
  Card,
  EmptyState,
  Muted,
  Pager,
  Row,
  Stack,
  useAddress,
  useTranslate,
  useUser,
} from '@askloom/sdk/ui';
import { Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { isStaff } from '../../runtime/guards';
import type { PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { Loaded } from '../../ui/loaded';
import { FilterBox, filterIn } from '../../ui/filter-box';
import { OrderTabs } from '../../ui/order-tabs';
import { choiceIn, pageIn } from '../../ui/query-values';
import { FollowButton } from '../../shared/posts/follow-button';
import { TagLink } from '../../shared/posts/tag-list';
import { useCounted, useThreadCountKey } from '../../ui/use-counted';
import { tagsApi } from '../../shared/tags/tags-api';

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

export const loadTagList: PageLoader = (load, { query }) => load(tagsApi.endpoints.tags, inputFor(query));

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
  > * > :last-child {
    justify-self: stretch;
  }
`;

export function TagListPage(): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  const countKey = useThreadCountKey();
  const user = useUser();
  const input = inputFor(useAddress().query);
  const query = tagsApi.useTagsQuery(input);
  usePage(t('tags.title'), { canonicalPath: input.page > 1 ? `/tags?page=${input.page}` : '/tags' });

  return (
    <Stack>
      <Row $spread>
        <h1>{t('tags.title')}</h1>
        {isStaff(user) && <ButtonLink to={PATHS.createTag}>{t('tags.create')}</ButtonLink>}
      </Row>
      <Row $spread>
        <FilterBox param="filter" label={t('tags.filter')} />
        <OrderTabs orders={ORDERS} current={input.query_cond} />
      </Row>
      <Loaded query={query}>
        {({ count, list }) => (
          <>
            <Grid>
              {list.map((tag) => (
                <Card key={tag.tag_id}>
                  <TagLink tag={tag} />
                  {tag.description && <p dir="auto">{tag.description}</p>}
                  <Row $spread>
                    <Muted>{counted(countKey, tag.question_count)}</Muted>
                    <FollowButton id={tag.tag_id} followed={tag.is_follower} quiet />
                  </Row>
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
