import type { QuestionDetail } from '@askloom/sdk/contract';
import { useTranslate } from '@askloom/sdk/ui';
import { Bookmark } from 'lucide-react';
import type { ReactNode } from 'react';
import { QuietButton } from '../../ui/quiet-button';
import { useOptimisticChoice } from '../../shared/posts/use-optimistic-choice';
import { threadApi } from '../../shared/posts/thread-api';

export function BookmarkButton({ question }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const [mark] = threadApi.useBookmarkMutation();
  const [marked, choose] = useOptimisticChoice(question.collected, (bookmark) =>
    mark({ object_id: question.id, bookmark }),
  );
  const count = question.collection_count - Number(question.collected) + Number(marked);
  return (
    <QuietButton aria-pressed={marked} onClick={() => choose(!marked)}>
      <Bookmark size={16} aria-hidden />
      {t('thread.bookmark')} {count > 0 && count}
    </QuietButton>
  );
}
