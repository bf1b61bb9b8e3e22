import { keyOf, LIMITS, questionPath, type QuestionDetail, type Reply } from '@askloom/sdk/contract';
import { Card, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { PageLoader } from '../../runtime/page-loader';
import { useParams } from '../../runtime/route';
import { QuestionFields, tagInputsOf, type QuestionValues } from '../../shared/questions/question-fields';
import { PostField } from '../../shared/editor/post-field';
import { Loaded } from '../../ui/loaded';
import { slugsOf, tagsOf } from '../../shared/pickers/tag-field';
import { PostBody } from '../../shared/posts/post-body';
import { threadApi } from '../../shared/posts/thread-api';
import { MentionScopeContext, scopeOf } from '../../shared/pickers/mention-scope';
import { usePostIn, useRestrictedSpace } from '../../shared/readers/shown-readers';
import { ThreadReaders } from '../../shared/readers/thread-readers';
import { editApi } from './edit-api';
import { EditForm } from './edit-form';
import { Editable } from './editable';

/** An edit starts from the latest version, and not from what a page showed a while ago. */
export const loadPost: PageLoader = async (load, { params: { id = '' } }) => {
  if (keyOf('question', id)) await load(threadApi.endpoints.question, { id });
  if (keyOf('answer', id)) await load(threadApi.endpoints.linkedAnswer, { id });
};

const NO_NEW_TAGS: Pick<QuestionValues, 'new_tags'> = { new_tags: [] };

function QuestionForm({ question }: { question: QuestionDetail }): ReactNode {
  const { id, title, content, version } = question;
  const { permalink } = useSiteInfo().site_seo;
  const [edit] = editApi.useEditQuestionMutation();
  const scope = scopeOf(question.id, question.space);
  const [space, postIn] = [useRestrictedSpace(scope), usePostIn()];
  return (
    <EditForm
      type="question"
      id={id}
      html={question.html}
      authorId={question.user_info.id}
      isArticle={question.is_article}
      latest={{ version, texts: { title, content, tags: slugsOf(question.tags) }, fields: question.fields }}
      editorName={question.update_user_info?.display_name}
      extra={NO_NEW_TAGS}
      toVersion={(texts) => ({ title: texts.title, original_text: texts.content, tags: tagsOf(texts.tags) })}
      path={questionPath(permalink, question)}
      save={(values, editing) =>
        postIn(space, (shown) =>
          edit({
            id,
            title: values.title,
            content: values.content,
            tags: tagInputsOf(values),
            ...editing,
            ...shown,
          }).unwrap(),
        )
      }
    >
      <MentionScopeContext value={scope}>
        <QuestionFields isArticle={question.is_article} />
        <ThreadReaders of={question.is_article ? 'article' : 'question'} />
      </MentionScopeContext>
    </EditForm>
  );
}

const Reminder = styled(Card)`
  summary {
    font-weight: 600;
    cursor: pointer;
  }
  &[open] summary {
    margin-block-end: var(--space-3);
  }
`;

function AnswerForm({ info: answer, question }: Reply<'GET answer/info'>): ReactNode {
  const t = useTranslate();
  const { id, content, version } = answer;
  const { permalink } = useSiteInfo().site_seo;
  const [edit] = editApi.useEditAnswerMutation();
  const scope = scopeOf(question.id, question.space);
  const [space, postIn] = [useRestrictedSpace(scope), usePostIn()];
  return (
    <EditForm
      type="answer"
      id={id}
      html={answer.html}
      authorId={answer.user_info.id}
      latest={{ version, texts: { content }, fields: answer.fields }}
      editorName={answer.update_user_info?.display_name}
      extra={{}}
      toVersion={(texts) => ({ original_text: texts.content })}
      path={questionPath(permalink, question, id)}
      save={(values, editing) =>
        postIn(space, (shown) => edit({ id, content: values.content, ...editing, ...shown }).unwrap())
      }
      context={
        <Reminder as="details">
          <summary dir="auto">{question.title}</summary>
          <PostBody html={question.html} of={['question', question.id]} />
        </Reminder>
      }
    >
      <MentionScopeContext value={scope}>
        <PostField name="content" label={t('search.answer')} length={LIMITS.answerBody} />
        <ThreadReaders of="thread" />
      </MentionScopeContext>
    </EditForm>
  );
}

export function EditQuestionPage(): ReactNode {
  const { id = '' } = useParams();
  const query = threadApi.useQuestionQuery({ id }, { skip: !keyOf('question', id) });
  return (
    <Editable id={id} type="question">
      <Loaded query={query}>{(question) => <QuestionForm key={id} question={question} />}</Loaded>
    </Editable>
  );
}

export function EditAnswerPage(): ReactNode {
  const { id = '' } = useParams();
  const query = threadApi.useLinkedAnswerQuery({ id }, { skip: !keyOf('answer', id) });
  return (
    <Editable id={id} type="answer">
      <Loaded query={query}>{(data) => <AnswerForm key={id} {...data} />}</Loaded>
    </Editable>
  );
}
