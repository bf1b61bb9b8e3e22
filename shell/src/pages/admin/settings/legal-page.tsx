import { TextAreaField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { SettingsPage, useFieldTexts } from './settings-page';

const LENGTH = { min: 0, max: 200_000 };

export function LegalSettingsPage(): ReactNode {
  const field = useFieldTexts('legal');
  return (
    <SettingsPage
      title={useTranslate()('admin.legal.title')}
      path="admin/siteinfo/legal"
      toValues={({ terms_of_service_original_text: terms = '', privacy_policy_original_text: privacy = '' }) => ({
        terms,
        privacy,
      })}
      toInput={({ terms, privacy }) => ({
        terms_of_service_original_text: terms,
        privacy_policy_original_text: privacy,
      })}
    >
      {() =>
        ['terms', 'privacy'].map((name) => <TextAreaField key={name} {...field(name)} rows={12} length={LENGTH} />)
      }
    </SettingsPage>
  );
}
