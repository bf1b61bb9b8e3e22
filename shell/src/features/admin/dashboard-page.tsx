import { Alert, Link, Muted, Stack, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { usePage } from '../../app/use-page';
import { adminApi, FRESH } from './admin-api';
import { pluginsApi } from './plugins/plugins-api';

export function DashboardPage(): ReactNode {
  const t = useTranslate();
  const { can_send_mail: canSendMail, version } = useSiteInfo();
  const { data: plugins } = pluginsApi.usePluginsQuery({}, FRESH);
  const { data: inactive } = adminApi.useUsersQuery({ status: 'inactive', page_size: 1 }, FRESH);
  usePage(t('admin.dashboard.title'));

  const warnings = [
    { name: 'smtp', count: canSendMail ? 0 : 1, to: '/admin/smtp' },
    { name: 'inactive', count: inactive?.count, to: '/admin/users?status=inactive' },
    {
      name: 'failing',
      count: plugins?.filter(({ status }) => status === 'failing').length,
      to: '/admin/installed-plugins?status=failing',
    },
    {
      name: 'safe_mode',
      count: plugins?.filter(({ enabled, status }) => enabled && status === 'inactive').length,
      to: '/admin/installed-plugins',
    },
  ];
  return (
    <Stack>
      <h1>{t('admin.dashboard.title')}</h1>
      {warnings.map(
        ({ name, count = 0, to }) =>
          count > 0 && (
            <Alert key={name} tone="warning">
              {t(`admin.dashboard.${name}.message`, { count })} <Link to={to}>{t(`admin.dashboard.${name}.link`)}</Link>
            </Alert>
          ),
      )}
      {warnings.every(({ count }) => count === 0) && <Alert tone="success">{t('admin.dashboard.all_well')}</Alert>}
      <Muted>{t('admin.dashboard.version', { version })}</Muted>
    </Stack>
  );
}
