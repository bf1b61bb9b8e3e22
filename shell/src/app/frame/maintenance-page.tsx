import { ButtonLink, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';
import { ErrorPage } from '../../ui/error-page';

/** An admin may have been logged out meanwhile, and only they can end it. */
export function MaintenancePage(): ReactNode {
  const t = useTranslate();
  const isVisitor = useUser() === null;
  return (
    <ErrorPage status={503}>
      {isVisitor && <ButtonLink to={PATHS.login}>{t('errors.503.log_in')}</ButtonLink>}
    </ErrorPage>
  );
}
