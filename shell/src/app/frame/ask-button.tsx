import { askPath, reachesLevel } from '@askloom/sdk/contract';
import { ButtonLink, useTranslate } from '@askloom/sdk/ui';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useIsHydrated } from '../../runtime/hydration';
import { useParams } from '../../runtime/route';
import { threadApi } from '../../shared/posts/thread-api';

/** That of a space's page, or of a restricted thread, whose follow-up should not be public unless someone chooses so. */
function useSpaceOnShow(): string | undefined {
  const { space, questionId: id = '' } = useParams();
  // The server's render cannot look at another component's read.
  const question = threadApi.endpoints.question.useQueryState({ id }, { skip: !useIsHydrated() }).currentData;
  const keepsSpace = question?.space?.is_restricted && reachesLevel(question.space_level, 'ask');
  return keepsSpace ? question.space?.slug : space;
}

/** It leads a visitor through the login to the form. */
export function AskButton(): ReactNode {
  const t = useTranslate();
  return (
    <ButtonLink to={askPath({ space: useSpaceOnShow() })} rel="nofollow" aria-label={t('nav.ask')}>
      <Plus size={16} aria-hidden />
      <span data-roomy>{t('nav.ask')}</span>
    </ButtonLink>
  );
}
