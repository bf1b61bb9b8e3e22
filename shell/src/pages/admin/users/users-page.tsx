import type { ManagedUser } from '@askloom/sdk/contract';
import { Avatar, Button, formatCount, Link, Muted, Row, Stack, Tabs, useAddress, useSiteInfo } from '@askloom/sdk/ui';
import { useTranslate } from '@askloom/sdk/ui';
import { useState, type ComponentType, type ReactNode } from 'react';
import { usePage } from '../../../runtime/use-page';
import { FilterBox, filterIn } from '../../../ui/filter-box';
import { choiceIn, pageIn } from '../../../ui/query-values';
import { Time, useLocale } from '../../../ui/time';
import { adminApi, FRESH } from '../admin-api';
import { LIST_PAGE_SIZE, ListTable, type ListColumn } from '../list-table';
import { Named } from '../named';
import { AddUsersDialog } from './add-users-dialog';
import { AddressesDialog } from './addresses-dialog';
import type { UserDialogProps } from './user-dialogs';
import { UserMenu } from './user-menu';
import { UserStatusBadge } from './user-status';

const FILTERS = ['all', 'staff', 'no_address', 'inactive', 'suspended', 'deleted'] as const;

export function UsersPage(): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const center = useSiteInfo().user_center.agent_info;
  const { query } = useAddress();
  const [adding, setAdding] = useState(false);
  const [addressing, setAddressing] = useState(false);
  // Kept here, since the row that opened a dialog may leave the list while it is open.
  const [opened, setOpened] = useState<{ Dialog: ComponentType<UserDialogProps>; user: ManagedUser }>();
  usePage(t('admin.users.title'));

  const filter = choiceIn(query, 'status', FILTERS);
  const page = pageIn(query);
  const status = filter === 'all' || filter === 'staff' || filter === 'no_address' ? undefined : filter;
  const users = adminApi.useUsersQuery(
    {
      page,
      page_size: LIST_PAGE_SIZE,
      status,
      staff: filter === 'staff',
      no_address: filter === 'no_address',
      query: filterIn(query, 'query'),
    },
    FRESH,
  );
  const columns: ListColumn<ManagedUser>[] = [
    {
      title: t('admin.users.columns.user'),
      cell: (user) => (
        <Named picture={<Avatar user={user} size={32} />} note={user.e_mail}>
          <Link to={`/admin/users/${user.user_id}`}>
            <bdi>{user.display_name}</bdi>
          </Link>{' '}
          <Muted>
            <bdi>@{user.username}</bdi>
          </Muted>
        </Named>
      ),
    },
    { title: t('admin.users.columns.reputation'), cell: (user) => formatCount(user.rank, locale), minor: true },
    { title: t('admin.users.columns.joined'), cell: (user) => <Time at={user.created_at} />, minor: true },
    { title: t('admin.users.columns.role'), cell: (user) => user.role_name, minor: true },
    {
      title: t('second_factor.title'),
      cell: (user) => (user.has_second_factor ? t('second_factor.on') : '–'),
      minor: true,
    },
    { title: t('admin.users.columns.status'), cell: (user) => <UserStatusBadge user={user} /> },
    {
      title: t('admin.users.columns.actions'),
      cell: (user) => <UserMenu user={user} onOpen={(Dialog) => setOpened({ Dialog, user })} />,
    },
  ];

  return (
    <Stack>
      <Row $spread>
        <h1>{t('admin.users.title')}</h1>
        <Row>
          <Button onClick={() => setAddressing(true)}>{t('admin.users.addresses.title')}</Button>
          {center?.enabled_original_user_system === false ? (
            <Muted>{t('admin.users.add.in_center', { center: center.display_name })}</Muted>
          ) : (
            <Button variant="primary" onClick={() => setAdding(true)}>
              {t('admin.users.add.title')}
            </Button>
          )}
        </Row>
      </Row>
      <Row $spread>
        <FilterBox param="query" label={t('admin.users.search')} />
        <Tabs
          label={t('admin.users.columns.status')}
          param="status"
          current={filter}
          options={FILTERS.map((value) => ({ value, label: t(`admin.users.filters.${value}`) }))}
        />
      </Row>
      <ListTable query={users} columns={columns} idOf={(user) => user.user_id} empty={t('admin.users.none')} />
      {adding && <AddUsersDialog onClose={() => setAdding(false)} />}
      {addressing && <AddressesDialog onClose={() => setAddressing(false)} />}
      {opened && <opened.Dialog user={opened.user} onClose={() => setOpened(undefined)} />}
    </Stack>
  );
}
