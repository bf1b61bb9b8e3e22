import { LIMITS, questionPath } from '@askloom/sdk/contract';
import { Alert, Card, CheckboxField, Form, Stack, SubmitButton } from '@askloom/sdk/ui';
import { useAddress, useFormValues, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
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
import { AskSlot } from './ask-slot';
import { type ChosenSpace, spaceForDraft, spaceIn } from './chosen-space';
import { SimilarQuestions } from './similar-questions';
import { SpaceChooser } from './space-chooser';
import { FormFields } from '../../shared/fields/form-fields';
import { type FieldForm, tagsParam, type Typed, useFieldsToSend } from '../../shared/fields/field-form';

const askApi = api.injectEndpoints({
  endpoints: (build) => ({
    ask: write(build, 'POST question', { tags: ['Tags'] }),
    askAndAnswer: write(build, 'POST question/answer', { tags: ['Tags'] }),
  }),
});

export const loadAsk: PageLoader = async (load, _address, info) =>
  info.has_spaces && load(spacesApi.endpoints.spaces, undefined);

interface Values extends QuestionValues {
  space: ChosenSpace;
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
  fields: {},
  has_answer: false,
  answer_content: '',
  answer_fields: {},
};

const TIPS = ['search', 'title', 'details', 'tags'];

function Tips(): ReactNode {
  const t = useTranslate();
  return (
    <Card>
      <Stack $gap={3}>
        <h2>{t('ask.tips.heading')}</h2>
        {TIPS.map((tip) => (
          <p key={tip}>{t(`ask.tips.${tip}`)}</p>
        ))}
      </Stack>
    </Card>
  );
}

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

function Fields(): ReactNode {
  const { space } = useFormValues<Values>();
  // A draft may name a space although the site no longer has any.
  const hasChoice = useSiteInfo().has_spaces || space !== null;
  return (
    <MentionScopeContext value={space?.slug ? { space: space.slug } : undefined}>
      {hasChoice && <SpaceChooser />}
      <AskSlot />
      <QuestionFields />
      <FormFields formFor={formOf('question')} />
      <OwnAnswer />
    </MentionScopeContext>
  );
}

export function AskPage(): ReactNode {
  const t = useTranslate();
  const { navigate } = useRoute();
  const { site_seo: seo, has_spaces: hasSpaces } = useSiteInfo();
  const spaces = spacesApi.useSpacesQuery(undefined, { skip: !hasSpaces }).currentData;
  const [ask] = askApi.useAskMutation();
  const [askAndAnswer] = askApi.useAskAndAnswerMutation();
  const [answer] = threadApi.usePostAnswerMutation();
  const postIn = usePostIn();
  const fieldsOf = useFieldsToSend();
  const { query } = useAddress();
  const [tags, space] = [query.getAll('tags'), spaceIn(query)];
  const draft = useDraft('question', { ...BLANK, tags, space }, (restored) => ({
    ...restored,
    tags: [...new Set([...tags, ...restored.tags])],
    space: spaceForDraft(restored.space, space),
  }));
  const denialReason = useDenialReason('question.add');
  // Similar questions arrive while the member types, so they go where they push nothing of the form away.
  const [aside, setAside] = useState<HTMLElement | null>(null);
  usePage(t('ask.title'));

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
        : ask({ ...asked, ...shown }).unwrap(),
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
          <Tips />
        </Stack>
      }
    >
      <h1>{t('ask.title')}</h1>
      {denialReason && <Alert tone="warning">{denialReason}</Alert>}
      <Form key={draft.key} initial={draft.initial} onSubmit={post}>
        <DraftSaver draft={draft} />
        <Fields />
        {aside && createPortal(<SimilarQuestions />, aside)}
        <SubmitButton>{t('ask.submit')}</SubmitButton>
      </Form>
    </Columns>
  );
}
