import { ButtonLink, useTranslate } from '@askloom/sdk/ui';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { PATHS } from '../../runtime/paths';

/** It leads a visitor through the login to the form. */
export function AskButton(): ReactNode {
  const t = useTranslate();
  return (
    <ButtonLink to={PATHS.ask} rel="nofollow" aria-label={t('nav.ask')}>
      <Plus size={16} aria-hidden />
      <span data-roomy>{t('nav.ask')}</span>
    </ButtonLink>
  );
}
