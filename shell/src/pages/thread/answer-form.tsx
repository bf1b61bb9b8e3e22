import { LIMITS, questionPath, type QuestionDetail, type SpaceBrief } from '@askloom/sdk/contract';
import { Form, Muted, SubmitButton, useNavigate, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { DraftSaver } from '../../shared/drafts/draft-saver';
import { useDraft } from '../../shared/drafts/use-draft';
import { PostField } from '../../shared/editor/post-field';
import { postedId } from '../../shared/posts/posted-id';
import { threadApi } from '../../shared/posts/thread-api';
import { Audience } from '../../shared/spaces/audience';
import { spacesApi } from '../../shared/spaces/spaces-api';

const BLANK = { content: '' };

function Readers({ space: { slug, name } }: { space: SpaceBrief }): ReactNode {
  const t = useTranslate();
  const { currentData: space } = spacesApi.useSpaceQuery({ slug });
  return (
    <Muted as="p">{space ? <Audience space={space} of="answer" /> : t('spaces.audience.unknown', { name })}</Muted>
  );
}

export function AnswerForm({ question }: { question: QuestionDetail }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { permalink } = useSiteInfo().site_seo;
  const [postAnswer] = threadApi.usePostAnswerMutation();
  const draft = useDraft(`answer:${question.id}`, BLANK);

  const post = async ({ content }: typeof BLANK): Promise<void> => {
    const sent = postAnswer({ question_id: question.id, content });
    const id = await sent.unwrap().then(({ info }) => info.id, postedId);
    navigate(questionPath(permalink, question, id), { replace: true });
    draft.restart();
  };
  return (
    <Form key={draft.key} initial={draft.initial} onSubmit={post}>
      <DraftSaver draft={draft} />
      <PostField name="content" label={t('thread.your_answer')} length={LIMITS.answerBody} />
      {question.space?.is_restricted && <Readers space={question.space} />}
      <SubmitButton>{t('thread.post_answer')}</SubmitButton>
    </Form>
  );
}
