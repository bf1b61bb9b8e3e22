import { LIMITS } from '@askloom/sdk/contract';
import { Button, Form, Row, SubmitButton, TextAreaField, useTranslate } from '@askloom/sdk/ui';
import type { KeyboardEvent, ReactNode } from 'react';
import { DraftKeeper, useDraft } from '../drafts/draft';

interface CommentFormProps {
  /** Names the draft. */
  subject: string;
  label: string;
  action: string;
  text?: string;
  onSubmit: (text: string) => Promise<unknown>;
  onClose: () => void;
}

function sendOnModEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
}

export function CommentForm({ subject, label, action, text = '', onSubmit, onClose }: CommentFormProps): ReactNode {
  const t = useTranslate();
  const draft = useDraft(`comment:${subject}`, { original_text: text });
  const submit = async (values: typeof draft.initial): Promise<void> => {
    await onSubmit(values.original_text);
    draft.discard();
    onClose();
  };
  return (
    <Form key={draft.key} initial={draft.initial} onSubmit={submit}>
      <DraftKeeper draft={draft} />
      <TextAreaField
        name="original_text"
        label={label}
        help={t('comments.help', { max: LIMITS.comment.max })}
        required
        length={LIMITS.comment}
        rows={3}
        autoFocus
        onKeyDown={sendOnModEnter}
      />
      <Row>
        <SubmitButton>{action}</SubmitButton>
        <Button onClick={onClose}>{t('kit.cancel')}</Button>
      </Row>
    </Form>
  );
}
