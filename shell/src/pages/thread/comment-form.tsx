import { Button, Form, Row, SubmitButton, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { DraftSaver, useDraft } from '../../shared/drafts/draft';
import { CommentField, type Participant } from './comment-field';

interface CommentFormProps {
  /** Names the draft. */
  subject: string;
  label: string;
  action: string;
  text?: string;
  participants?: Participant[];
  onSubmit: (text: string) => Promise<unknown>;
  onClose: () => void;
}

export function CommentForm(props: CommentFormProps): ReactNode {
  const { subject, label, action, text = '', participants = [], onSubmit, onClose } = props;
  const t = useTranslate();
  const draft = useDraft(`comment:${subject}`, { original_text: text });
  const submit = async (values: typeof draft.initial): Promise<void> => {
    await onSubmit(values.original_text);
    draft.discard();
    onClose();
  };
  return (
    <Form key={draft.key} initial={draft.initial} onSubmit={submit}>
      <DraftSaver draft={draft} />
      <CommentField label={label} participants={participants} />
      <Row>
        <SubmitButton>{action}</SubmitButton>
        <Button onClick={onClose}>{t('kit.cancel')}</Button>
      </Row>
    </Form>
  );
}
