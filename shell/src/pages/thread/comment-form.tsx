import type { Comment } from '@askloom/sdk/contract';
import { Alert, Button, Form, isFailure, Row, SubmitButton, useField, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { DraftSaver } from '../../shared/drafts/draft-saver';
import { useDiscardQuestion, useDraft } from '../../shared/drafts/use-draft';
import { postedId } from '../../shared/posts/posted-id';
import { threadApi } from '../../shared/posts/thread-api';
import { useDenialReason } from '../../shared/posts/use-denial-reason';
import { usePostIn, useRestrictedSpace } from '../../shared/readers/shown-readers';
import { QuietButton } from '../../ui/quiet-button';
import { CommentField, type Participant } from './comment-field';

/** The comment that is replied to. */
export type Addressee = Pick<Comment, 'comment_id' | 'user_display_name'>;

interface NewCommentProps {
  postId: string;
  /** Without one, a draft keeps the addressee that it has. */
  replyTo?: Addressee;
  participants: Participant[];
  onPosted: (id: string) => void;
  onClose: () => void;
}

/** The addressee is one of the form's values, so that a draft remembers it. */
function NewCommentFields({ replyTo, participants, onClose }: NewCommentProps): ReactNode {
  const t = useTranslate();
  const { value: addressee, setValue } = useField<Addressee | null>('reply_to');
  const address = useEffectEvent(setValue);
  useEffect(() => void (replyTo && address(replyTo)), [replyTo]);
  return (
    <>
      <CommentField
        label={addressee ? t('comments.reply_to', { name: addressee.user_display_name }) : t('comments.yours')}
        participants={participants}
      />
      <Row>
        <SubmitButton>{t('comments.post')}</SubmitButton>
        <Button onClick={onClose}>{t('kit.cancel')}</Button>
        {addressee && <QuietButton onClick={() => setValue(null)}>{t('comments.no_reply')}</QuietButton>}
      </Row>
    </>
  );
}

/** Cancelling it keeps the draft, which the button that opens it then offers to finish. */
export function NewCommentForm(props: NewCommentProps): ReactNode {
  const { postId, replyTo = null, onPosted, onClose } = props;
  const [post] = threadApi.usePostCommentMutation();
  const [space, postIn] = [useRestrictedSpace(), usePostIn()];
  const draft = useDraft(`comment:${postId}`, { original_text: '', reply_to: replyTo });
  const denialReason = useDenialReason('comment.add');
  if (denialReason) return <Alert tone="warning">{denialReason}</Alert>;

  const submit = async ({ original_text: text, reply_to: addressee }: typeof draft.initial): Promise<void> => {
    const comment = { object_id: postId, original_text: text, reply_comment_id: addressee?.comment_id };
    const sent = postIn(space, (shown) => post({ ...comment, ...shown }).unwrap());
    onPosted(await sent.then((posted) => posted.comment_id, postedId));
    draft.discard();
    onClose();
  };
  return (
    <Form key={draft.key} initial={draft.initial} onSubmit={submit}>
      <DraftSaver draft={draft} />
      <NewCommentFields {...props} />
    </Form>
  );
}

export function EditCommentForm({ comment, onClose }: { comment: Comment; onClose: () => void }): ReactNode {
  const t = useTranslate();
  const [edit] = threadApi.useEditCommentMutation();
  const draft = useDraft(`comment:${comment.comment_id}`, { original_text: comment.original_text });
  const agrees = useDiscardQuestion();
  const [base, setBase] = useState<string | undefined>(comment.original_text);

  const finish = (): void => {
    draft.discard();
    onClose();
  };
  const submit = async (values: typeof draft.initial): Promise<void> => {
    try {
      await edit({ comment_id: comment.comment_id, ...values, base_text: base }).unwrap();
      finish();
    } catch (error) {
      // The refusal shows the other edit, and saving again replaces it.
      if (isFailure(error) && error.reason === 'error.revision.conflict') setBase(undefined);
      throw error;
    }
  };
  const cancel = async (): Promise<void> => {
    if (!draft.keeper.hasText() || (await agrees())) finish();
  };
  return (
    <Form key={draft.key} initial={draft.initial} onSubmit={submit}>
      <DraftSaver draft={draft} />
      <CommentField label={t('comments.edit')} participants={[]} />
      <Row>
        <SubmitButton>{t('edit.save')}</SubmitButton>
        <Button onClick={() => void cancel()}>{t('kit.cancel')}</Button>
      </Row>
    </Form>
  );
}
