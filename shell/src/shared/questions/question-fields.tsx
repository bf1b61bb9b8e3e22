import { LIMITS, tagSlugOf, type TagInput } from '@askloom/sdk/contract';
import { TextAreaField, TextField, useField, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { PostField } from '../editor/post-field';
import { FormDialog } from '../../ui/form-dialog';
import { slugsOf, TagField } from '../pickers/tag-field';
import { useDenialReason } from '../posts/use-denial-reason';
import { TagNameFields } from '../tags/tag-name-fields';

export interface QuestionValues {
  title: string;
  content: string;
  tags: string[];
  /** The names and descriptions of tags that posting the question will create. */
  new_tags: Required<TagInput>[];
}

export function tagInputsOf({ tags, new_tags: described }: QuestionValues): TagInput[] {
  return tags.map((slug) => described.findLast((tag) => tag.slug_name === slug) ?? { slug_name: slug });
}

function QuestionTags(): ReactNode {
  const t = useTranslate();
  const { site_write: rules } = useSiteInfo();
  const denialReason = useDenialReason('tag.add');
  const described = useField<QuestionValues['new_tags']>('new_tags');
  const [creating, setCreating] = useState<{ typed: string; add: (slug: string) => void }>();

  const add = (typed: Required<TagInput>): void => {
    const tag = { ...typed, slug_name: tagSlugOf(typed.slug_name) };
    described.setValue([...described.value, tag]);
    creating?.add(tag.slug_name);
  };
  const required = rules.required_tag ? slugsOf(rules.recommend_tags).join(', ') : '';
  const help = [
    t('ask.tags_help', LIMITS.tagsPerQuestion),
    required && t('ask.tags_required', { tags: required }),
    denialReason,
  ];
  return (
    <>
      <TagField
        name="tags"
        label={t('tags.title')}
        help={help.filter(Boolean).join(' ')}
        count={LIMITS.tagsPerQuestion}
        existingOnly={denialReason !== undefined}
        onCreate={denialReason ? undefined : setCreating}
      />
      {creating !== undefined && (
        <FormDialog
          title={t('tags.create')}
          action={t('tags.form.add')}
          initial={{ display_name: creating.typed, slug_name: tagSlugOf(creating.typed), original_text: '' }}
          onSubmit={add}
          onClose={() => setCreating(undefined)}
        >
          <TagNameFields isNew />
          <TextAreaField
            name="original_text"
            label={t('tags.form.description')}
            length={LIMITS.questionBody}
            rows={3}
          />
        </FormDialog>
      )}
    </>
  );
}

/** For asking and for editing. */
export function QuestionFields({ isArticle }: { isArticle?: boolean }): ReactNode {
  const t = useTranslate();
  return (
    <>
      <TextField
        name="title"
        label={t('ask.question_title')}
        placeholder={t(isArticle ? 'ask.article.title_example' : 'ask.title_example')}
        required
        length={LIMITS.title}
        autoComplete="off"
        autoFocus
      />
      <PostField name="content" label={t(isArticle ? 'ask.article.body' : 'ask.body')} length={LIMITS.questionBody} />
      <QuestionTags />
    </>
  );
}
