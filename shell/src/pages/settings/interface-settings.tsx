import type { CurrentUser } from '@askloom/sdk/contract';
import { RadioField, SelectField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../../ui/loaded';
import { OwnForm } from './own-form';
import { settingsApi } from '../../shared/account/settings-api';
import { useChooseLanguage } from '../../shared/account/use-choose-language';

const SCHEMES = ['default', 'system', 'light', 'dark'];

export function InterfaceSettings({ user }: { user: CurrentUser }): ReactNode {
  const t = useTranslate();
  const [save] = settingsApi.useSaveInterfaceMutation();
  const choose = useChooseLanguage();
  return (
    <Loaded query={settingsApi.useLanguagesQuery()} part>
      {(languages) => (
        <OwnForm
          initial={{ language: user.language, color_scheme: user.color_scheme }}
          save={save}
          onSaved={({ language }) => (language === user.language ? undefined : choose(language))}
        >
          <SelectField
            name="language"
            label={t('settings.interface.language')}
            options={languages.map(({ value, label }) => ({
              value,
              label: value === 'Default' ? t('language.automatic') : label,
            }))}
          />
          <RadioField
            name="color_scheme"
            label={t('settings.interface.scheme.label')}
            options={SCHEMES.map((value) => ({ value, label: t(`settings.interface.scheme.${value}`) }))}
          />
        </OwnForm>
      )}
    </Loaded>
  );
}
