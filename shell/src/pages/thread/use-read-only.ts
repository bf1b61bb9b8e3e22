import type { QuestionDetail } from '@askloom/sdk/contract';
import { useUser } from '@askloom/sdk/ui';

/** Whether the question's space lets this member do no more than read. A visitor may gain more by logging in. */
export function useIsReadOnly(question: QuestionDetail): boolean {
  return useUser()?.status === 'normal' && question.space_level === 'read';
}
