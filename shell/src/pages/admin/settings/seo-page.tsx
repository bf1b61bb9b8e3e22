import { RadioField, TextAreaField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useSettingOptions } from '../use-setting-options';
import { SettingsPage, useFieldTexts } from './settings-page';

export function SeoPage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('seo');
  const options = useSettingOptions();
  return (
    <SettingsPage
      title={t('admin.seo.title')}
      path="admin/siteinfo/seo"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {() => (
        <>
          <RadioField {...field('permalink')} options={options.permalink} />
          <TextAreaField {...field('robots')} rows={13} required spellCheck={false} />
        </>
      )}
    </SettingsPage>
  );
}
