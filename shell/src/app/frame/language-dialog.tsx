import { languageTagOf } from '@askloom/sdk/contract';
import { Button, Dialog, Form, RadioField, Row, SubmitButton, useTranslate, useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useLanguage } from '../../runtime/use-language';
import { settingsApi } from '../../shared/account/settings-api';
import { useChooseLanguage } from '../../shared/account/use-choose-language';
import { Loaded } from '../../ui/loaded';

/** A note in brackets, such as that it is model-translated, goes under the language's name. */
function withNoteApart(text: string): { label: string; help?: string } {
  const [, label = text, help] = /^(.+?)\s*[(（](.+)[)）]$/.exec(text) ?? [];
  return { label, help };
}

export function LanguageDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const shown = useLanguage();
  const [saveInterface] = settingsApi.useSaveInterfaceMutation();
  const choose = useChooseLanguage();

  const submit = async ({ language }: { language: string }): Promise<void> => {
    if (user?.mail_status === 1 && user.status === 'normal')
      await saveInterface({ language, color_scheme: user.color_scheme }).unwrap();
    await choose(language);
  };
  return (
    <Dialog title={t('nav.language')} onClose={onClose}>
      <Loaded query={settingsApi.useLanguagesQuery(undefined, { refetchOnMountOrArgChange: true })} part>
        {(languages) => (
          <Form
            initial={{ language: languages.find(({ value }) => languageTagOf(value) === shown)?.value ?? 'Default' }}
            onSubmit={submit}
          >
            <RadioField
              name="language"
              autoFocus
              label={t('language.label')}
              help={t('language.help')}
              options={languages.map(({ value, label }) => ({
                value,
                ...(value === 'Default' ? { label: t('language.automatic') } : withNoteApart(label)),
              }))}
            />
            <Row>
              <Button onClick={onClose}>{t('kit.cancel')}</Button>
              <SubmitButton>{t('kit.ok')}</SubmitButton>
            </Row>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
