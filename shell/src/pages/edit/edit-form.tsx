import { type FieldValues, LIMITS, type SubjectType } from '@askloom/sdk/contract';
import { Alert, Button, Form, isFailure, Row, SubmitButton, TextField } from '@askloom/sdk/ui';
import { useNavigate, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { api } from '../../runtime/api';
import { useAppDispatch } from '../../runtime/store';
import { usePage } from '../../runtime/use-page';
import { DraftSaver } from '../../shared/drafts/draft-saver';
import { useDiscardQuestion, useDraft } from '../../shared/drafts/use-draft';
import { EditedPostContext } from '../../shared/editor/edited-post';
import { Columns } from '../../shared/layout/columns';
import type { Version } from '../../shared/revisions/revision-diff';
import { useDenialReason } from '../../shared/posts/use-denial-reason';
import { Conflict, type Saved, type Texts } from './conflict';
import { FormFields } from '../../shared/fields/form-fields';
import { type FieldForm, NO_FIELDS, tagsParam, useFieldsToSend } from '../../shared/fields/field-form';

export interface Editing {
  edit_summary: string;
  base_version: number;
  fields?: FieldValues;
}

interface EditFormProps<Values, Extra> {
  type: SubjectType;
  id: string;
  /** Of its text as it is now. */
  html: string;
  authorId?: string;
  /** Whoever may edit one needs no review. */
  isArticle?: boolean;
  latest: Saved<Values>;
  editorName?: string;
  /** Values that the fields need and that are no part of the subject. */
  extra: Extra;
  toVersion: (texts: Values) => Version;
  /** Resolves with where the subject is now, if that has changed. */
  save: (values: Values & Extra, editing: Editing) => Promise<{ wait_for_review: boolean; path?: string }>;
  path: string;
  /** Goes above the form. */
  context?: ReactNode;
  children: ReactNode;
}

/** What editing a question, an answer and a tag share. The draft remembers its base, so a conflict shows after a reload too. */
export function EditForm<Values extends Texts, Extra extends object>(props: EditFormProps<Values, Extra>): ReactNode {
  const { type, id, authorId, latest, editorName, extra, toVersion, save, path, context, children } = props;
  const t = useTranslate();
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const { toast, ask } = useNotices();
  const agrees = useDiscardQuestion();
  const draft = useDraft(`edit:${id}`, { ...latest.texts, ...extra, ...NO_FIELDS, edit_summary: '', base: latest });
  const isAuthor = useUser()?.id === authorId;
  const needsReview = useDenialReason(`${type}.edit_without_review`);
  const fieldsOf = useFieldsToSend();
  const formFor = ({ tags }: Texts): FieldForm => ({
    about: { object_type: type, object_id: id, tags: Array.isArray(tags) ? tagsParam(tags) : undefined },
    edited: latest.fields ?? {},
  });
  const heading = t(`edit.title.${props.isArticle ? 'article' : type}`);
  usePage(heading);

  const cancel = async (): Promise<void> => {
    const question = { title: t('leave.title'), message: t('edit.cancel_warning'), action: t('leave.action') };
    if (draft.keeper.hasText() && !(await ask(question))) return;
    // Emptied first, the form has nothing left for leaving to ask about.
    flushSync(() => draft.restart());
    navigate(path);
  };

  const submit = async (values: typeof draft.initial): Promise<void> => {
    try {
      const fields = await fieldsOf(formFor(values), values.fields);
      const result = await save(values, {
        edit_summary: values.edit_summary,
        base_version: values.base.version,
        fields,
      });
      draft.discard();
      if (result.wait_for_review) toast(t('edit.waits'), 'info');
      navigate((!result.wait_for_review && result.path) || path);
    } catch (error) {
      if (!isFailure(error) || error.reason !== 'error.revision.conflict') throw error;
      // Reading the subject again brings up the comparison, which says it all. It may be there already.
      dispatch(api.util.invalidateTags(['Thread', 'Tags']));
      document.querySelector<HTMLElement>('[data-conflict]')?.focus();
    }
  };

  return (
    <Columns sidebar={null}>
      <h1>{heading}</h1>
      {context}
      {!isAuthor && !props.isArticle && needsReview && (
        <Alert>
          {t('edit.will_wait')} {needsReview}
        </Alert>
      )}
      <Form key={draft.key} initial={draft.initial} onSubmit={submit}>
        <DraftSaver draft={draft} quiet={latest.version > draft.initial.base.version} />
        <Conflict
          latest={latest}
          editorName={editorName}
          toVersion={toVersion}
          onResolve={(values) => draft.restart({ ...draft.initial, ...values, base: latest })}
          onDiscard={() => void agrees().then((yes) => yes && draft.restart())}
        />
        <EditedPostContext value={{ id, html: props.html }}>{children}</EditedPostContext>
        <FormFields formFor={formFor} />
        <TextField
          name="edit_summary"
          label={t('edit.summary')}
          help={t('edit.summary_help')}
          length={LIMITS.editSummary}
          autoComplete="off"
        />
        <Row>
          <SubmitButton>{t('edit.save')}</SubmitButton>
          <Button onClick={() => void cancel()}>{t('kit.cancel')}</Button>
        </Row>
      </Form>
    </Columns>
  );
}
