import { CheckboxField, SelectField, TextField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { slugsOf, TagField, tagsOf } from '../../../shared/pickers/tag-field';
import { SettingsPage, useFieldTexts } from './settings-page';

function RecommendedTags(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('write');
  const { reserved_tags: reserved } = useFormValues<{ reserved_tags: string[] }>();
  const check = (slugs: string[]): string | undefined => {
    const tag = slugs.find((slug) => reserved.includes(slug));
    return tag && t('admin.write.reserved_too', { tag });
  };
  return <TagField {...field('recommend_tags')} check={check} />;
}

const ARTICLE_AUTHORS = ['askers', 'moderators', 'nobody'];

export function WritePage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('write');
  return (
    <SettingsPage
      title={t('admin.write.title')}
      path="admin/siteinfo/write"
      toValues={(settings) => ({
        ...settings,
        recommend_tags: slugsOf(settings.recommend_tags),
        reserved_tags: slugsOf(settings.reserved_tags),
        authorized_attachment_extensions: settings.authorized_attachment_extensions.join(', '),
      })}
      toInput={(values) => ({
        ...values,
        recommend_tags: tagsOf(values.recommend_tags),
        reserved_tags: tagsOf(values.reserved_tags),
        authorized_attachment_extensions: [values.authorized_attachment_extensions],
      })}
    >
      {() => (
        <>
          <CheckboxField {...field('restrict_answer')} />
          <CheckboxField {...field('required_tag')} />
          <RecommendedTags />
          <TagField {...field('reserved_tags')} />
          <SelectField
            {...field('article_authors')}
            options={ARTICLE_AUTHORS.map((value) => ({ value, label: t(`admin.write.article_authors.${value}`) }))}
          />
          <TextField {...field('authorized_attachment_extensions')} />
        </>
      )}
    </SettingsPage>
  );
}
