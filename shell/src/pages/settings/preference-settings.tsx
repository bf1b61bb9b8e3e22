import type { CurrentUser, MailKind } from '@askloom/sdk/contract';
import { Alert, CheckboxField, RadioField, SelectField, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../../ui/loaded';
import { OwnForm } from './own-form';
import { settingsApi } from '../../shared/account/settings-api';

const MAIL_KINDS: MailKind[] = ['inbox', 'all_new_question_for_following_tags', 'all_new_question'];

const SCHEMES = ['default', 'system', 'light', 'dark'];

export function MailSettings({ user }: { user: CurrentUser }): ReactNode {
  const t = useTranslate();
  const {
    can_send_mail: canSendMail,
    has_spaces: hasSpaces,
    user_center: { agent_info: center },
  } = useSiteInfo();
  const [save] = settingsApi.useSaveMailChoicesMutation();
  return (
    <Loaded query={settingsApi.useMailChoicesQuery()} part>
      {(choices) => (
        <OwnForm
          initial={Object.fromEntries(MAIL_KINDS.map((kind) => [kind, choices[kind].enable]))}
          save={(values) => save(Object.fromEntries(MAIL_KINDS.map((kind) => [kind, { enable: values[kind] }])))}
        >
          {!user.e_mail && (
            <Alert tone="warning">
              {t('settings.notify.no_address')}{' '}
              {center && t('settings.notify.second_account', { name: center.display_name })}
            </Alert>
          )}
          {!canSendMail && <Alert>{t('settings.notify.no_mail')}</Alert>}
          {MAIL_KINDS.map((kind) => (
            <CheckboxField
              key={kind}
              name={kind}
              label={t(
                hasSpaces && kind === 'all_new_question_for_following_tags'
                  ? 'settings.notify.followed_with_spaces'
                  : `settings.notify.${kind}.label`,
              )}
              help={t(`settings.notify.${kind}.help`)}
            />
          ))}
        </OwnForm>
      )}
    </Loaded>
  );
}

export function InterfaceSettings({ user }: { user: CurrentUser }): ReactNode {
  const t = useTranslate();
  const [save] = settingsApi.useSaveInterfaceMutation();
  return (
    <Loaded query={settingsApi.useLanguagesQuery()} part>
      {(languages) => (
        <OwnForm initial={{ language: user.language, color_scheme: user.color_scheme }} save={save}>
          <SelectField
            name="language"
            label={t('settings.interface.language')}
            options={languages.map(({ value, label }) => ({
              value,
              label: value === 'Default' ? t('settings.interface.scheme.default') : label,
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
