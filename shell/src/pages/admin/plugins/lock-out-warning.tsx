import { Alert, Link, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../../runtime/paths';
import { useCenter } from '../../../shared/account/login-methods';
import { settingsApi } from '../../../shared/account/settings-api';
import { LIVE } from './polling';

/** It appears on saving, which is at the far end of a long form. */
const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'center' });

/** For an admin whom the only way to log in does not know. */
export function LockOutWarning(): ReactNode {
  const t = useTranslate();
  const center = useCenter();
  const isOnlyWay = center?.enabled_original_user_system === false;
  const { currentData: logins } = settingsApi.useOwnLoginsQuery(undefined, { ...LIVE, skip: !isOnlyWay });
  if (!isOnlyWay || !logins?.some(({ slug_name: name, binding }) => name === center.name && !binding)) return null;
  return (
    <div ref={reveal}>
      <Alert tone="danger">
        {t('admin.plugins.not_linked', { name: center.display_name })}{' '}
        <Link to={`${PATHS.settings}/account`}>{t('admin.plugins.link_now')}</Link>
      </Alert>
    </div>
  );
}
