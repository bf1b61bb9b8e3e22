import { type Space, spacePath } from '@askloom/sdk/contract';
import { Card, EmptyState, Link, Muted, Pager, Row, Stack, useAddress, useTranslate } from '@askloom/sdk/ui';
import { LayoutGrid } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PageLoader } from '../../runtime/page-loader';
import { PATHS } from '../../runtime/paths';
import { usePage } from '../../runtime/use-page';
import { SpaceName } from '../../shared/spaces/space-mark';
import { SpaceTitle } from '../../shared/spaces/space-title';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { CardGrid } from '../../ui/card-grid';
import { FilterBox } from '../../ui/filter-box';
import { Loaded } from '../../ui/loaded';
import { pageOf } from '../../ui/page-of';
import { pageIn } from '../../ui/query-values';
import { useCounted, useThreadCountKey } from '../../ui/use-counted';
import { ChoiceButtons } from './choice-buttons';

const PAGE_SIZE = 30;

export const loadSpaceList: PageLoader = (load) => load(spacesApi.endpoints.spaces, undefined);

function SpaceCard({ space }: { space: Space }): ReactNode {
  const counted = useCounted();
  const countKey = useThreadCountKey();
  return (
    <Card as="article">
      <h2>
        <SpaceTitle as={Link} to={spacePath(space.slug)}>
          <SpaceName space={space} />
        </SpaceTitle>
      </h2>
      {space.description && <p dir="auto">{space.description}</p>}
      <Row $spread>
        <Muted>{counted(countKey, space.question_count)}</Muted>
        <Row $gap={1}>
          <ChoiceButtons space={space} quiet />
        </Row>
      </Row>
    </Card>
  );
}

function SpaceCards({ spaces }: { spaces: Space[] }): ReactNode {
  const t = useTranslate();
  const { query } = useAddress();
  const { count, list } = pageOf(spaces, query, PAGE_SIZE, ({ name, slug, description }) => [name, slug, description]);
  return (
    <>
      <CardGrid>
        {list.map((space) => (
          <SpaceCard key={space.id} space={space} />
        ))}
      </CardGrid>
      {count === 0 && (
        <EmptyState
          icon={<LayoutGrid size={40} strokeWidth={1.4} aria-hidden />}
          title={t('spaces.none.title')}
          message={t('spaces.none.message')}
        />
      )}
      <Pager page={pageIn(query)} size={PAGE_SIZE} count={count} />
    </>
  );
}

export function SpaceListPage(): ReactNode {
  const t = useTranslate();
  const page = pageIn(useAddress().query);
  usePage(t('spaces.title'), { canonicalPath: PATHS.spaces + (page > 1 ? `?page=${page}` : '') });
  return (
    <Stack>
      <Row $spread>
        <h1>{t('spaces.title')}</h1>
        <FilterBox param="query" label={t('spaces.filter')} />
      </Row>
      <Muted as="p">{t('spaces.lead')}</Muted>
      <Loaded query={spacesApi.useSpacesQuery()}>{(spaces) => <SpaceCards spaces={spaces} />}</Loaded>
    </Stack>
  );
}
