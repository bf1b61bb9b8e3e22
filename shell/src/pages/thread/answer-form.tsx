import { LIMITS, questionPath, type QuestionDetail } from '@askloom/sdk/contract';
import { Form, SubmitButton, useNavigate, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { DraftSaver, useDraft } from '../../shared/drafts/draft';
import { PostField } from '../../shared/editor/post-field';
import { threadApi } from '../../shared/posts/thread-api';

const BLANK = { content: '' };

export function AnswerForm({ question }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { permalink } = useSiteInfo().site_seo;
  const [postAnswer] = threadApi.usePostAnswerMutation();
  const draft = useDraft(`answer:${question.id}`, BLANK);

  const post = async ({ content }: typeof BLANK): Promise<void> => {
    const { info } = await postAnswer({ question_id: question.id, content }).unwrap();
    navigate(questionPath(permalink, question, info.id), { replace: true });
    draft.restart();
  };
  return (
    <Form key={draft.key} initial={draft.initial} onSubmit={post}>
      <DraftSaver draft={draft} />
      <PostField name="content" label={t('thread.your_answer')} length={LIMITS.answerBody} />
      <SubmitButton>{t('thread.post_answer')}</SubmitButton>
    </Form>
  );
}
