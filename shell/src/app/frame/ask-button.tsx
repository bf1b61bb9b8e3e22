import { ButtonLink, useTranslate } from '@askloom/sdk/ui';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useParams } from '../../runtime/route';
import { askPath } from '../../shared/spaces/ask-path';

/** It leads a visitor through the login to the form. On a space's page, it asks in that space. */
export function AskButton(): ReactNode {
  const t = useTranslate();
  return (
    <ButtonLink to={askPath(useParams().space)} rel="nofollow" aria-label={t('nav.ask')}>
      <Plus size={16} aria-hidden />
      <span data-roomy>{t('nav.ask')}</span>
    </ButtonLink>
  );
}
