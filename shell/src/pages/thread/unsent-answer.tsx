import { Button, controlStyle, Stack, useNotices, useTranslate } from '@askloom/sdk/ui';
import { useId, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useStoredDraft } from '../../shared/drafts/draft';

const Text = styled.textarea`
  ${controlStyle}
  resize: vertical;
`;

/** The draft of an answer that can no longer be posted, for copying. */
export function UnsentAnswer({ questionId }: { questionId: string }): ReactNode {
  const t = useTranslate();
  const id = useId();
  const { ask } = useNotices();
  const [draft, discard] = useStoredDraft<{ content: string }>(`answer:${questionId}`);
  if (!draft) return null;

  const action = t('draft.discard');
  const confirm = async (): Promise<void> => {
    if (await ask({ title: action, message: t('draft.discard_warning'), action, destructive: true })) discard();
  };
  return (
    <Stack $gap={2}>
      <label htmlFor={id}>
        <b>{t('draft.unsent_answer')}</b>
      </label>
      <Text id={id} dir="auto" rows={6} readOnly value={draft.content} />
      <Button onClick={() => void confirm()}>{action}</Button>
    </Stack>
  );
}
