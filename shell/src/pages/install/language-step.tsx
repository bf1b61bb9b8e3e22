import type { Reply } from '@askloom/sdk/contract';
import { Form, SelectField, SubmitButton, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ENGLISH } from '../../runtime/i18n';
import { switchLanguage } from '../../runtime/switch-language';
import { useInstallCall } from './install-call';

export function LanguageStep({
  options,
  onDone,
}: {
  options: Reply<'GET installation/language/options'>;
  onDone: (language: string) => void;
}): ReactNode {
  const t = useTranslate();
  const call = useInstallCall();
  const { i18n } = useTranslation();

  const choose = async ({ lang }: { lang: string }): Promise<void> => {
    const bundle = await call('GET installation/language/config', { lang });
    if (bundle) await switchLanguage(i18n, lang, bundle.shell);
    document.title = i18n.t('install.title');
    onDone(lang);
  };
  const ofBrowser = options.find(({ value }) => value.startsWith(`${navigator.language.split('-')[0]}_`));
  return (
    <Form initial={{ lang: ofBrowser?.value ?? ENGLISH }} onSubmit={choose}>
      <SelectField
        name="lang"
        label={t('install.language.label')}
        help={t('install.language.help')}
        options={options}
      />
      <SubmitButton>{t('install.next')}</SubmitButton>
    </Form>
  );
}
