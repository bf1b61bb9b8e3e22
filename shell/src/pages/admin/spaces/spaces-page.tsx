import { type ManagedSpace, spacePath } from '@askloom/sdk/contract';
import { Badge, ButtonLink, formatCount, Link, Muted, Row, Stack, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { usePage } from '../../../runtime/use-page';
import { SpaceName } from '../../../shared/spaces/space-mark';
import { SpaceTitle } from '../../../shared/spaces/space-title';
import { FilterBox } from '../../../ui/filter-box';
import { pageOf } from '../../../ui/page-of';
import { useLocale } from '../../../ui/time';
import { accessApi, NEW } from '../access-api';
import { FRESH } from '../admin-api';
import { LIST_PAGE_SIZE, type ListColumn, ListTable } from '../list-table';
import { GrantList } from './grant-list';

function NameCell({ space }: { space: ManagedSpace }): ReactNode {
  const t = useTranslate();
  return (
    <>
      <Row>
        <SpaceTitle as={Link} to={`/admin/spaces/${space.id}`}>
          <SpaceName space={space} />
        </SpaceTitle>
        {space.is_default && <Badge>{t('admin.spaces.default')}</Badge>}
        {space.is_deleted && <Badge $tone="danger">{t('status.deleted')}</Badge>}
      </Row>
      {!space.is_deleted && <Muted as="p">{decodeURIComponent(spacePath(space.slug))}</Muted>}
    </>
  );
}

export function SpacesPage(): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const address = useAddress().query;
  const query = accessApi.useAllSpacesQuery(undefined, FRESH);
  const all = query.currentData;
  usePage(t('admin.spaces.title'));

  const columns: ListColumn<ManagedSpace>[] = [
    { title: t('admin.groups.name'), cell: (space) => <NameCell space={space} /> },
    {
      title: t('admin.spaces.grants.title'),
      cell: (space) => <GrantList grants={space.is_deleted ? [] : space.grants} none={t('admin.spaces.admins_only')} />,
    },
    { title: t('admin.questions.title'), cell: (space) => formatCount(space.question_count, locale), minor: true },
  ];
  return (
    <Stack>
      <Row $spread>
        <h1>{t('admin.spaces.title')}</h1>
        <ButtonLink variant="primary" to={`/admin/spaces/${NEW}`}>
          {t('admin.spaces.new')}
        </ButtonLink>
      </Row>
      <Muted as="p">{t('admin.spaces.lead')}</Muted>
      <FilterBox param="query" label={t('spaces.filter')} />
      <ListTable
        query={{ ...query, currentData: all && pageOf(all, address, LIST_PAGE_SIZE, ({ name, slug }) => [name, slug]) }}
        columns={columns}
        idOf={({ id }) => id}
        empty={t('spaces.none.title')}
      />
    </Stack>
  );
}
