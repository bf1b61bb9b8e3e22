import { CheckboxField, TextField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { slugsOf, TagField, tagsOf } from '../../pickers/tag-field';
import { SettingsPage, useFieldTexts } from './settings-page';

export function WritePage(): ReactNode {
  const field = useFieldTexts('write');
  return (
    <SettingsPage
      title={useTranslate()('admin.write.title')}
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
          <TagField {...field('recommend_tags')} />
          <TagField {...field('reserved_tags')} />
          <TextField {...field('authorized_attachment_extensions')} />
        </>
      )}
    </SettingsPage>
  );
}
