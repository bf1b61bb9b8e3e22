import type { Dashboard } from '@askloom/sdk/contract';
import { Alert, Button, Link, Muted, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../../runtime/paths';
import { authApi } from '../../../shared/account/auth-api';
import { whoMayJoin } from '../../../shared/account/who-may-join';
import { adminApi, FRESH, POLLED } from '../admin-api';
import { pluginsApi } from '../plugins/plugins-api';
import { useSettings } from '../use-settings';
import { useThreshold } from './use-threshold';

const BOUNCE_IS_NEWS_MS = 7 * 24 * 60 * 60 * 1000;

function StuckJobs({ jobs }: { jobs: Dashboard['stuck_jobs'] }): ReactNode {
  const t = useTranslate();
  const [retry, { isLoading }] = adminApi.useRetryJobsMutation();
  return (
    <Alert tone="warning">
      <Stack $gap={2}>
        <p>{t('admin.dashboard.jobs.message', { count: jobs.reduce((sum, { count }) => sum + count, 0) })}</p>
        {jobs.map(({ queue, error }) => (
          <Muted key={queue}>
            <code>{queue}</code>: {error}{' '}
            {queue.endsWith('mail') && <Link to="/admin/smtp">{t('admin.dashboard.smtp.link')}</Link>}
          </Muted>
        ))}
        <Button busy={isLoading} onClick={() => void retry()}>
          {t('admin.dashboard.jobs.retry')}
        </Button>
      </Stack>
    </Alert>
  );
}

/** What is wrong with the site, each with a link to where it is put right. */
export function Warnings({ info }: { info: Dashboard }): ReactNode {
  const t = useTranslate();
  const { data: plugins } = pluginsApi.usePluginsQuery({}, FRESH);
  const { data: inactive } = adminApi.useUsersQuery({ status: 'inactive', page_size: 1 }, FRESH);
  const { data: mail, fulfilledTimeStamp: now = 0 } = adminApi.useMailFailuresQuery({ page_size: 1 }, POLLED);
  const newBounces = mail?.list.filter(({ last_at: at }) => now - at * 1000 < BOUNCE_IS_NEWS_MS);

  const login = useSettings('GET admin/siteinfo/login');
  const { data: connectors } = authApi.useConnectorsQuery();
  const isOpen = login && login.login_required && whoMayJoin(login) === 'anyone';
  const takesSignUps = login?.allow_email_registrations && login.allow_password_login;
  const isCustom = useSettings('GET admin/setting/privileges')?.selected_level === 99;
  const toEdit = [useThreshold('question.edit_without_review'), useThreshold('answer.edit_without_review')];

  const warnings = [
    { name: 'open', count: login && Number(isOpen && takesSignUps), to: '/admin/login' },
    { name: 'open_connector', count: isOpen && !takesSignUps ? connectors?.length : 0, to: '/admin/login' },
    { name: 'anyone_edits', count: Number(isCustom && toEdit.includes(1)), to: '/admin/privileges' },
    { name: 'smtp', count: Number(info.smtp !== 'enabled'), to: '/admin/smtp' },
    { name: 'unsent', count: mail?.unsent.count, to: '/admin/smtp' },
    { name: 'bounced', count: newBounces?.length, to: '/admin/smtp' },
    { name: 'https', count: Number(!info.https), to: '/admin/general' },
    { name: 'inactive', count: inactive?.count, to: '/admin/users?status=inactive' },
    {
      name: 'failing',
      count: plugins?.filter(({ status }) => status === 'failing').length,
      to: `${PATHS.plugins}?status=failing`,
    },
    {
      name: 'safe_mode',
      count: plugins?.filter(({ enabled, status }) => enabled && status === 'inactive').length,
      to: PATHS.plugins,
    },
  ];
  const isWell = warnings.every(({ count }) => count === 0) && info.stuck_jobs.length === 0;

  return (
    <Stack $gap={2}>
      {warnings.map(
        ({ name, count = 0, to }) =>
          count > 0 && (
            <Alert key={name} tone="warning">
              {t(`admin.dashboard.${name}.message`, { count })} <Link to={to}>{t(`admin.dashboard.${name}.link`)}</Link>
            </Alert>
          ),
      )}
      {info.stuck_jobs.length > 0 && <StuckJobs jobs={info.stuck_jobs} />}
      {info.is_outdated && (
        <Alert>{t('admin.dashboard.outdated', { version: info.version_info.remote_version })}</Alert>
      )}
      {isWell && <Alert tone="success">{t('admin.dashboard.all_well')}</Alert>}
    </Stack>
  );
}
