import { ButtonLink, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { PATHS } from '../runtime/paths';
import { usePage } from '../runtime/use-page';
import { ErrorState, type ErrorProps } from './error-state';

export function ErrorPage(props: ErrorProps): ReactNode {
  const t = useTranslate();
  const [user, { has_spaces: hasSpaces }] = [useUser(), useSiteInfo()];
  usePage(t(`errors.${props.status}.title`), { status: props.status });
  if (props.status !== 404 || props.message || user || !hasSpaces) return <ErrorState {...props} />;
  // A restricted post looks like none at all, so a visitor is told this of every page that is missing.
  return (
    <ErrorState {...props} message={t('errors.404.visitor')}>
      {props.children}
      <ButtonLink to={PATHS.login} rel="nofollow">
        {t('auth.log_in')}
      </ButtonLink>
    </ErrorState>
  );
}
