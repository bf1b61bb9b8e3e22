import type { CurrentUser, MailFrequency, MailKind } from '@askloom/sdk/contract';
import {
  Alert,
  CheckboxField,
  RadioField,
  useFormSetter,
  useFormValues,
  useSiteInfo,
  useTranslate,
} from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useRef } from 'react';
import { settingsApi } from '../../shared/account/settings-api';
import { Loaded } from '../../ui/loaded';
import { OwnForm } from './own-form';

const FOLLOWED = 'all_new_question_for_following_tags';
const MAIL_KINDS: MailKind[] = ['inbox', FOLLOWED, 'all_new_question'];
const FREQUENCIES: MailFrequency[] = ['each', 'daily', 'weekly'];

type Values = Record<MailKind, boolean> & { frequency: MailFrequency };

function FrequencyField(): ReactNode {
  const t = useTranslate();
  const set = useFormSetter();
  const { frequency, ...wanted } = useFormValues<Values>();
  const isDigestOfNothing = frequency !== 'each' && !wanted[FOLLOWED] && !wanted.all_new_question;

  // Whoever picks a digest wants one, so that also ticks what it is about.
  const previous = useRef(frequency);
  useEffect(() => {
    if (frequency !== previous.current && isDigestOfNothing) set(FOLLOWED, true);
    previous.current = frequency;
  }, [frequency, isDigestOfNothing, set]);

  return (
    <>
      <RadioField
        name="frequency"
        label={t('settings.notify.frequency.label')}
        help={t('settings.notify.frequency.help')}
        options={FREQUENCIES.map((value) => ({ value, label: t(`settings.notify.frequency.${value}`) }))}
      />
      {isDigestOfNothing && <Alert>{t('settings.notify.frequency.off')}</Alert>}
    </>
  );
}

function MailForm({ user, initial }: { user: CurrentUser; initial: Values }): ReactNode {
  const t = useTranslate();
  const {
    can_send_mail: canSendMail,
    has_spaces: hasSpaces,
    user_center: { agent_info: center },
  } = useSiteInfo();
  const [saveFrequency] = settingsApi.useSaveMailFrequencyMutation();
  const [saveChoices] = settingsApi.useSaveMailChoicesMutation();
  // In this order, so that no single mail slips out on the way to a digest, and the boxes have the last word.
  const save = async (values: Values): Promise<void> => {
    await saveFrequency({ frequency: values.frequency }).unwrap();
    await saveChoices(Object.fromEntries(MAIL_KINDS.map((kind) => [kind, { enable: values[kind] }]))).unwrap();
  };
  return (
    <OwnForm initial={initial} save={(values) => ({ unwrap: () => save(values) })}>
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
            hasSpaces && kind === FOLLOWED ? 'settings.notify.followed_with_spaces' : `settings.notify.${kind}.label`,
          )}
          help={t(`settings.notify.${kind}.help`)}
        />
      ))}
      <FrequencyField />
    </OwnForm>
  );
}

export function MailSettings({ user }: { user: CurrentUser }): ReactNode {
  const choices = settingsApi.useMailChoicesQuery();
  const digest = settingsApi.useMailFrequencyQuery();
  return (
    <Loaded query={choices} part>
      {(channels) => (
        <Loaded query={digest} part>
          {({ frequency }) => {
            const wanted = Object.fromEntries(MAIL_KINDS.map((kind) => [kind, channels[kind].enable]));
            return <MailForm user={user} initial={{ ...(wanted as Record<MailKind, boolean>), frequency }} />;
          }}
        </Loaded>
      )}
    </Loaded>
  );
}
