import { Button, controlStyle, Stack, useTranslate } from '@askloom/sdk/ui';
import { useId, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useDiscardStored, useStoredDrafts } from '../../shared/drafts/use-draft';

const Text = styled.textarea`
  ${controlStyle}
  resize: vertical;
`;

/** The drafts of an answer that can no longer be posted, for copying. */
export function UnsentAnswer({ questionId }: { questionId: string }): ReactNode {
  const t = useTranslate();
  const id = useId();
  const discard = useDiscardStored();
  return useStoredDrafts<{ content: string }>(`answer:${questionId}`).map((draft, index) => (
    <Stack key={draft.key} $gap={2}>
      <label htmlFor={id + index}>
        <b>{t('draft.unsent_answer')}</b>
      </label>
      <Text id={id + index} dir="auto" rows={6} readOnly value={draft.values.content} />
      <Button onClick={() => discard(draft)}>{t('draft.discard')}</Button>
    </Stack>
  ));
}
