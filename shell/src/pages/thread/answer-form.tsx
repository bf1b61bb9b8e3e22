import { LIMITS, questionPath, type QuestionDetail } from '@askloom/sdk/contract';
import { Form, SubmitButton, useNavigate, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { DraftSaver } from '../../shared/drafts/draft-saver';
import { useDraft } from '../../shared/drafts/use-draft';
import { PostField } from '../../shared/editor/post-field';
import { postedId } from '../../shared/posts/posted-id';
import { threadApi } from '../../shared/posts/thread-api';
import { usePostIn, useRestrictedSpace } from '../../shared/readers/shown-readers';
import { ThreadReaders } from '../../shared/readers/thread-readers';
import { FormFields } from '../../shared/fields/form-fields';
import { type FieldForm, NO_FIELDS, useFieldsToSend } from '../../shared/fields/field-form';

const BLANK = { content: '', ...NO_FIELDS };

export function AnswerForm({ question }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { permalink } = useSiteInfo().site_seo;
  const [postAnswer] = threadApi.usePostAnswerMutation();
  const [space, postIn] = [useRestrictedSpace(), usePostIn()];
  const draft = useDraft(`answer:${question.id}`, BLANK);
  const fieldsOf = useFieldsToSend();
  const form: FieldForm = { about: { object_type: 'answer', question_id: question.id } };

  const post = async ({ content, fields: typed }: typeof BLANK): Promise<void> => {
    const fields = await fieldsOf(form, typed);
    const sent = postIn(space, (shown) => postAnswer({ question_id: question.id, content, fields, ...shown }).unwrap());
    const id = await sent.then(({ info }) => info.id, postedId);
    navigate(questionPath(permalink, question, id), { replace: true });
    draft.restart();
  };
  return (
    <Form key={draft.key} initial={draft.initial} onSubmit={post}>
      <DraftSaver draft={draft} />
      <PostField name="content" label={t('thread.your_answer')} length={LIMITS.answerBody} />
      <FormFields formFor={() => form} />
      <ThreadReaders of="answer" />
      <SubmitButton>{t('thread.post_answer')}</SubmitButton>
    </Form>
  );
}
