import type { ManagedGroup } from '@askloom/sdk/contract';
import { Badge, ButtonLink, formatCount, Link, Muted, Row, Stack, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { usePage } from '../../../runtime/use-page';
import { FilterBox } from '../../../ui/filter-box';
import { pageOf } from '../../../ui/page-of';
import { useLocale } from '../../../ui/time';
import { accessApi, NEW } from '../access-api';
import { FRESH } from '../admin-api';
import { LIST_PAGE_SIZE, type ListColumn, ListTable } from '../list-table';
import { builtInNameOf } from './built-in';

function NameCell({ group }: { group: ManagedGroup }): ReactNode {
  const t = useTranslate();
  const name = <bdi>{group.name}</bdi>;
  const builtIn = builtInNameOf(group.id);
  return (
    <>
      {builtIn ? name : <Link to={`/admin/groups/${group.id}`}>{name}</Link>}{' '}
      {group.request_count > 0 && (
        <Badge $tone="warning">{t('groups.requests.count', { count: group.request_count })}</Badge>
      )}
      <Muted as="p">{builtIn ? t(`admin.groups.built_in.${builtIn}`) : <bdi>@{group.handle}</bdi>}</Muted>
    </>
  );
}

export function GroupsPage(): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const address = useAddress().query;
  const query = accessApi.useAllGroupsQuery(undefined, FRESH);
  const all = query.currentData?.list;
  usePage(t('admin.groups.title'));

  const columns: ListColumn<ManagedGroup>[] = [
    { title: t('admin.groups.name'), cell: (group) => <NameCell group={group} /> },
    {
      title: t('admin.groups.joining'),
      cell: (group) =>
        group.is_built_in ? (
          <Badge>{t('admin.groups.built_in.label')}</Badge>
        ) : (
          t(`groups.joining.${group.joining}.label`)
        ),
    },
    {
      title: t('admin.groups.automatic'),
      cell: (group) => <Muted>{[...group.domains, ...group.provider_groups].join(', ')}</Muted>,
      minor: true,
    },
    {
      title: t('groups.members.title'),
      cell: (group) => (group.is_built_in ? '–' : formatCount(group.member_count, locale)),
    },
  ];
  return (
    <Stack>
      <Row $spread>
        <h1>{t('admin.groups.title')}</h1>
        <ButtonLink variant="primary" to={`/admin/groups/${NEW}`}>
          {t('admin.groups.new')}
        </ButtonLink>
      </Row>
      <Muted as="p">{t('groups.lead')}</Muted>
      <FilterBox param="query" label={t('groups.filter')} />
      <ListTable
        query={{
          ...query,
          currentData: all && pageOf(all, address, LIST_PAGE_SIZE, ({ name, handle }) => [name, handle]),
        }}
        columns={columns}
        idOf={({ id }) => id}
        empty={t('groups.none.title')}
      />
    </Stack>
  );
}
