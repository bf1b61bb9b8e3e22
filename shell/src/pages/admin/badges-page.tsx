import type { Reply } from '@askloom/sdk/contract';
import { Badge, Button, formatCount, Link, Muted, Row, Stack, Tabs, useAddress, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { usePage } from '../../runtime/use-page';
import { badgePath, Medal } from '../../shared/badges/medal';
import { FilterBox, filterIn } from '../../ui/filter-box';
import { choiceIn, pageIn } from '../../ui/query-values';
import { useLocale } from '../../ui/time';
import { adminApi, FRESH } from './admin-api';
import { LIST_PAGE_SIZE, ListTable, type ListColumn } from './list-table';
import { Named } from './named';

const FILTERS = ['all', 'active', 'inactive'] as const;

type Listed = Reply<'GET admin/badges'>['list'][number];

function Switch({ badge: { id, name, status } }: { badge: Listed }): ReactNode {
  const t = useTranslate();
  const [setStatus, { isLoading }] = adminApi.useSetBadgeStatusMutation();
  const action = t(`admin.badges.${status === 'active' ? 'deactivate' : 'activate'}`);
  return (
    <Button
      busy={isLoading}
      aria-label={`${action}: ${name}`}
      onClick={() => void setStatus({ id, status: status === 'active' ? 'inactive' : 'active' })}
    >
      {action}
    </Button>
  );
}

export function BadgesPage(): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const { query } = useAddress();
  const filter = choiceIn(query, 'status', FILTERS);
  const input = {
    page: pageIn(query),
    page_size: LIST_PAGE_SIZE,
    status: filter === 'all' ? undefined : filter,
    q: filterIn(query, 'q'),
  };
  usePage(t('badges.title'));

  const columns: ListColumn<Listed>[] = [
    {
      title: t('admin.badges.badge'),
      cell: (badge) => (
        <Named picture={<Medal badge={badge} size={36} />} note={badge.description}>
          {badge.status === 'active' ? (
            <Link to={badgePath(badge.id)}>{badge.name}</Link>
          ) : (
            <>
              {badge.name} <Badge>{t('admin.badges.filters.inactive')}</Badge>
            </>
          )}
        </Named>
      ),
    },
    { title: t('admin.badges.group'), cell: (badge) => badge.group_name, minor: true },
    { title: t('admin.badges.awards'), cell: (badge) => formatCount(badge.award_count, locale), minor: true },
    { title: t('admin.users.columns.actions'), cell: (badge) => <Switch badge={badge} /> },
  ];

  return (
    <Stack>
      <h1>{t('badges.title')}</h1>
      <Muted>{t('admin.badges.help')}</Muted>
      <Row $spread>
        <FilterBox param="q" label={t('admin.badges.search')} />
        <Tabs
          label={t('admin.users.columns.status')}
          param="status"
          current={filter}
          options={FILTERS.map((value) => ({ value, label: t(`admin.badges.filters.${value}`) }))}
        />
      </Row>
      <ListTable
        query={adminApi.useAllBadgesQuery(input, FRESH)}
        columns={columns}
        idOf={({ id }) => id}
        empty={t('admin.badges.none')}
      />
    </Stack>
  );
}
