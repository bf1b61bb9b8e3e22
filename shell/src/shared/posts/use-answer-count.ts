import { useTranslate } from '@askloom/sdk/ui';
import { useCounted } from '../../ui/use-counted';

/** Words how many answers a question has, or says that it is an article. */
export function useAnswerCount(): (question: { answer_count: number; is_article?: boolean }) => string {
  const t = useTranslate();
  const counted = useCounted();
  return (question) => (question.is_article ? t('post.article') : counted('post.answers', question.answer_count));
}
