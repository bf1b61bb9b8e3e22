import { Button, ButtonLink, EmptyState, Row, useTranslate } from '@askloom/sdk/ui';
import { Lock, SearchX, ServerCrash, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { PATHS } from '../runtime/paths';

const ICONS = { 403: Lock, 404: SearchX, 500: ServerCrash, 503: Wrench };

const Ways = styled(Row)`
  justify-content: center;
`;

export interface ErrorProps {
  /** 503 is the maintenance page. */
  status: keyof typeof ICONS;
  /** In place of the usual text. */
  message?: string;
  onRetry?: () => void;
  /** Further ways on. */
  children?: ReactNode;
}

export function ErrorState({ status, message, onRetry, children }: ErrorProps): ReactNode {
  const t = useTranslate();
  const Icon = ICONS[status];
  return (
    <EmptyState
      isPage
      icon={<Icon size={48} strokeWidth={1.4} aria-hidden />}
      title={t(`errors.${status}.title`)}
      message={message ?? t(`errors.${status}.message`)}
    >
      <Ways>
        {onRetry && (
          <Button variant="primary" onClick={onRetry}>
            {t('errors.retry')}
          </Button>
        )}
        <ButtonLink to={PATHS.home}>{t('errors.home')}</ButtonLink>
        {children}
      </Ways>
    </EmptyState>
  );
}
