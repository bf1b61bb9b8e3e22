import { keyOf, LIMITS, tagSlugOf, type TagDetail } from '@askloom/sdk/contract';
import { Form, SubmitButton, useNavigate, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { PageLoader } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { DraftSaver } from '../../shared/drafts/draft-saver';
import { useDraft } from '../../shared/drafts/use-draft';
import { MarkdownField } from '../../shared/editor/markdown-field';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { tagInfoPath } from '../../shared/posts/post-paths';
import { TagNameFields } from '../../shared/tags/tag-name-fields';
import { tagsApi } from '../../shared/tags/tags-api';
import { editApi } from './edit-api';
import { EditForm } from './edit-form';
import { Editable } from './editable';
import { FormFields } from '../../shared/fields/form-fields';
import { type FieldForm, NO_FIELDS, useFieldsToSend } from '../../shared/fields/field-form';

const BLANK = { display_name: '', slug_name: '', original_text: '', ...NO_FIELDS };
const NEW_TAG: FieldForm = { about: { object_type: 'tag' } };

function TagFields({ isNew }: { isNew?: boolean }): ReactNode {
  const t = useTranslate();
  return (
    <>
      <TagNameFields isNew={isNew} />
      <MarkdownField
        name="original_text"
        label={t('tags.form.description')}
        length={LIMITS.questionBody}
        optional={!isNew}
      />
    </>
  );
}

export function CreateTagPage(): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const [create] = editApi.useCreateTagMutation();
  const draft = useDraft('tag', BLANK);
  const fieldsOf = useFieldsToSend();
  usePage(t('tags.create'));

  const submit = async (values: typeof BLANK): Promise<void> => {
    const { slug_name: slug } = await create({ ...values, fields: await fieldsOf(NEW_TAG, values.fields) }).unwrap();
    draft.discard();
    navigate(tagInfoPath(slug));
  };
  return (
    <Columns sidebar={null}>
      <h1>{t('tags.create')}</h1>
      <Form key={draft.key} initial={draft.initial} onSubmit={submit}>
        <DraftSaver draft={draft} />
        <TagFields isNew />
        <FormFields formFor={() => NEW_TAG} />
        <SubmitButton>{t('tags.form.create')}</SubmitButton>
      </Form>
    </Columns>
  );
}

export const loadTagById: PageLoader = async (load, { params: { id = '' } }) => {
  if (keyOf('tag', id)) await load(tagsApi.endpoints.tag, { id });
};

function TagForm({ tag }: { tag: TagDetail }): ReactNode {
  const { tag_id: id, display_name, slug_name, original_text, version } = tag;
  const [edit] = editApi.useEditTagMutation();
  return (
    <EditForm
      type="tag"
      id={id}
      html={tag.parsed_text}
      latest={{ version, texts: { display_name, slug_name, original_text }, fields: tag.fields }}
      extra={{}}
      toVersion={(texts) => ({ ...texts, title: texts.display_name })}
      path={tagInfoPath(slug_name)}
      save={async (values, editing) => {
        const texts = {
          display_name: values.display_name,
          slug_name: values.slug_name,
          original_text: values.original_text,
        };
        return {
          ...(await edit({ tag_id: id, ...texts, ...editing }).unwrap()),
          path: tagInfoPath(tagSlugOf(values.slug_name)),
        };
      }}
    >
      <TagFields />
    </EditForm>
  );
}

export function EditTagPage(): ReactNode {
  const { id = '' } = useParams();
  const query = tagsApi.useTagQuery({ id }, { skip: !keyOf('tag', id) });
  return (
    <Editable id={id} type="tag">
      <Loaded query={query}>{(tag) => <TagForm key={id} tag={tag} />}</Loaded>
    </Editable>
  );
}
