import { postId, questionPath } from '@askloom/sdk/contract';
import { RadioField, TextAreaField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { SettingsPage, useFieldTexts } from './settings-page';

const PERMALINKS = [1, 2, 3, 4] as const;

export function SeoPage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('seo');
  const options = PERMALINKS.map((value) => ({
    value,
    label: questionPath(value, { id: postId(value, 'question', 1), url_title: t('admin.seo.example_slug') }),
  }));
  return (
    <SettingsPage
      title={t('admin.seo.title')}
      path="admin/siteinfo/seo"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {() => (
        <>
          <RadioField {...field('permalink')} options={options} />
          <TextAreaField {...field('robots')} rows={13} required spellCheck={false} />
        </>
      )}
    </SettingsPage>
  );
}
