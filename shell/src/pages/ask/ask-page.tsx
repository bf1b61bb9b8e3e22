import { LIMITS, questionPath } from '@askloom/sdk/contract';
import { Alert, CheckboxField, Form, Stack, SubmitButton } from '@askloom/sdk/ui';
import { useAddress, useFormValues, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { styled } from 'styled-components';
import { api, write } from '../../runtime/api';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { useRoute } from '../../runtime/route';
import { DraftSaver } from '../../shared/drafts/draft-saver';
import { useDraft } from '../../shared/drafts/use-draft';
import { PostField } from '../../shared/editor/post-field';
import { Columns } from '../../shared/layout/columns';
import { postedId } from '../../shared/posts/posted-id';
import { threadApi } from '../../shared/posts/thread-api';
import { useDenialReason } from '../../shared/posts/use-denial-reason';
import { QuestionFields, tagInputsOf, type QuestionValues } from '../../shared/questions/question-fields';
import { MentionScopeContext } from '../../shared/pickers/mention-scope';
import { usePostIn } from '../../shared/readers/shown-readers';
import { spacesApi } from '../../shared/spaces/spaces-api';
import { AskSlots } from './ask-slots';
import { spaceForDraft } from './chosen-space';
import { fitsPrefill, type Prefill, prefillIn } from './prefill';
import { SimilarQuestions } from './similar-questions';
import { SpaceChooser } from './space-chooser';
import { Tips } from './tips';
import { FormFields } from '../../shared/fields/form-fields';
import { type FieldForm, tagsParam, type Typed, useFieldsToSend } from '../../shared/fields/field-form';

const askApi = api.injectEndpoints({
  endpoints: (build) => ({
    ask: write(build, 'POST question', { tags: ['Tags'] }),
    // The first one adds Articles to the navigation.
    publish: write(build, 'POST question', { tags: ['Tags', 'Site'] }),
    askAndAnswer: write(build, 'POST question/answer', { tags: ['Tags'] }),
  }),
});

export const loadAsk: PageLoader = async (load, _address, info) =>
  info.has_spaces && load(spacesApi.endpoints.spaces, undefined);

interface Values extends QuestionValues, Prefill {
  fields: Typed;
  has_answer: boolean;
  answer_content: string;
  answer_fields: Typed;
}

const formOf =
  (type: 'question' | 'answer') =>
  ({ space, tags }: Values): FieldForm => ({
    about: { object_type: type, space: space?.slug || undefined, tags: tagsParam(tags) },
  });

const BLANK: Values = {
  title: '',
  content: '',
  tags: [],
  new_tags: [],
  space: null,
  link: null,
  fields: {},
  has_answer: false,
  answer_content: '',
  answer_fields: {},
};

/** Holds a portal's content, and takes no room without any. */
const Outlet = styled.div`
  display: contents;
`;

function OwnAnswer(): ReactNode {
  const t = useTranslate();
  return (
    <>
      <CheckboxField name="has_answer" label={t('ask.own_answer')} />
      {useFormValues<Values>().has_answer && (
        <>
          <PostField name="answer_content" label={t('thread.your_answer')} length={LIMITS.answerBody} />
          <FormFields name="answer_fields" formFor={formOf('answer')} />
        </>
      )}
    </>
  );
}

function Fields({ isArticle, children }: { isArticle: boolean; children: ReactNode }): ReactNode {
  const { space } = useFormValues<Values>();
  // A draft may name a space although the site no longer has any.
  const hasChoice = useSiteInfo().has_spaces || space !== null;
  return (
    <MentionScopeContext value={space?.slug ? { space: space.slug } : undefined}>
      {hasChoice && <SpaceChooser isArticle={isArticle} />}
      {children}
      <QuestionFields isArticle={isArticle} />
      <FormFields formFor={formOf('question')} />
      {!isArticle && <OwnAnswer />}
    </MentionScopeContext>
  );
}

function AskForm({ isArticle, prefill }: { isArticle: boolean; prefill: Prefill }): ReactNode {
  const t = useTranslate();
  const { navigate } = useRoute();
  const { site_seo: seo, has_spaces: hasSpaces, can_write_articles: canWrite } = useSiteInfo();
  const spaces = spacesApi.useSpacesQuery(undefined, { skip: !hasSpaces }).currentData;
  const [ask] = askApi.useAskMutation();
  const [publish] = askApi.usePublishMutation();
  const [askAndAnswer] = askApi.useAskAndAnswerMutation();
  const [answer] = threadApi.usePostAnswerMutation();
  const postIn = usePostIn();
  const fieldsOf = useFieldsToSend();
  const draft = useDraft<Values>(
    isArticle ? 'article' : 'question',
    { ...BLANK, ...prefill },
    (restored) => ({
      ...restored,
      tags: [...new Set([...prefill.tags, ...restored.tags])],
      space: spaceForDraft(restored.space, prefill.space),
    }),
    (stored) => fitsPrefill(prefill, stored),
  );
  const [starter, setStarter] = useState('');
  const typedOf = (values: Values): Values => (values.content === starter ? { ...values, content: '' } : values);
  const denialReason = useDenialReason('question.add') ?? (isArticle && !canWrite && t('ask.article.not_allowed'));
  const [end, setEnd] = useState<HTMLElement | null>(null);
  const [pluginsAside, setPluginsAside] = useState<HTMLElement | null>(null);
  // Similar questions arrive while the member types, so they go where they push nothing of the form away.
  const [aside, setAside] = useState<HTMLElement | null>(null);
  const heading = t(isArticle ? 'ask.article.title' : 'ask.title');
  usePage(heading);

  const post = async (values: Values): Promise<void> => {
    const asked = {
      title: values.title,
      content: values.content,
      tags: tagInputsOf(values),
      space: values.space?.slug,
      fields: await fieldsOf(formOf('question')(values), values.fields),
    };
    const answerFields = values.has_answer ? await fieldsOf(formOf('answer')(values), values.answer_fields) : undefined;
    const chosen = spaces?.find(({ slug }) => slug === asked.space);
    const sent = postIn(chosen, (shown) =>
      values.has_answer
        ? askAndAnswer({ ...asked, ...shown, answer_content: values.answer_content, answer_fields: answerFields })
            .unwrap()
            .then(({ question }) => question)
        : (isArticle ? publish({ ...asked, ...shown, is_article: true }) : ask({ ...asked, ...shown })).unwrap(),
    );
    const question = await sent.catch(async (failure) => {
      const id = postedId(failure);
      // The answer may have been written only after the try that got through.
      if (values.has_answer)
        await answer({ question_id: id, content: values.answer_content, fields: answerFields })
          .unwrap()
          .catch(postedId);
      return { id };
    });
    draft.discard();
    const here = location.pathname;
    await navigate(questionPath(seo.permalink, question));
    // The form stays busy until the question's page replaces it. If the member has come back here instead, it starts afresh.
    if (location.pathname === here) draft.restart();
    else await new Promise(() => undefined);
  };

  return (
    <Columns
      sidebar={
        <Stack ref={setAside}>
          <Outlet ref={setPluginsAside} />
          <Tips isArticle={isArticle} />
        </Stack>
      }
    >
      <h1>{heading}</h1>
      {denialReason && <Alert tone="warning">{denialReason}</Alert>}
      <Form key={draft.key} initial={draft.initial} onSubmit={post}>
        <DraftSaver draft={draft} typedOf={typedOf} />
        <Fields isArticle={isArticle}>
          <AskSlots isArticle={isArticle} aside={pluginsAside} end={end} starter={starter} onStart={setStarter} />
        </Fields>
        {aside &&
          createPortal(<SimilarQuestions heading={t(isArticle ? 'ask.article.similar' : 'ask.similar')} />, aside)}
        <SubmitButton>{t(isArticle ? 'ask.article.submit' : 'ask.submit')}</SubmitButton>
        <Stack ref={setEnd} $gap={2} />
      </Form>
    </Columns>
  );
}

/** Following a link with another text starts the form afresh, and leaves what was typed as a draft. */
export function AskPage({ isArticle = false }: { isArticle?: boolean }): ReactNode {
  const prefill = prefillIn(useAddress().query);
  return <AskForm key={JSON.stringify(prefill.link)} isArticle={isArticle} prefill={prefill} />;
}

export const WriteArticlePage = (): ReactNode => <AskPage isArticle />;
