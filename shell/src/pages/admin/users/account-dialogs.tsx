import { lengthOf, LIMITS, passwordLengthOf } from '@askloom/sdk/contract';
import { SelectField, TextField, useFormValues, useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { FormDialog } from '../../../ui/form-dialog';
import { adminApi } from '../admin-api';
import type { UserDialogProps } from './user-dialogs';
import { FormFields } from '../../../shared/fields/form-fields';
import { type FieldForm, NO_FIELDS, useFieldsToSend } from '../../../shared/fields/field-form';

const DAY_SECONDS = 86_400;
const TERMS = [1, 7, 30, 365];

export function SuspendDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [setStatus] = adminApi.useSetStatusMutation();
  const text = (part: string): string => t(`admin.users.suspended.${part}`, { name: user.display_name });

  const suspend = async ({
    days,
    suspend_until_day: day,
  }: {
    days: number;
    suspend_until_day: string;
  }): Promise<void> => {
    await setStatus({
      user_id: user.user_id,
      status: 'suspended',
      suspend_until: days > 0 ? Math.round(Date.now() / 1000) + days * DAY_SECONDS : undefined,
      suspend_until_day: days < 0 ? day : undefined,
    }).unwrap();
    toast(text('done'));
  };
  const options = [
    { value: 0, label: text('open_ended') },
    ...TERMS.map((count) => ({ value: count, label: t('kit.time.days', { count }) })),
    { value: -1, label: text('until_date') },
  ];

  return (
    <FormDialog
      title={text('title')}
      action={text('action')}
      destructive
      initial={{ days: 0, suspend_until_day: '' }}
      onSubmit={suspend}
      onClose={onClose}
    >
      <p>{text('message')}</p>
      <SelectField name="days" label={text('term')} options={options} />
      <EndDate label={text('date')} />
    </FormDialog>
  );
}

function EndDate({ label }: { label: string }): ReactNode {
  const t = useTranslate();
  const help = t('admin.users.suspended.date_help', { zone: useSiteInfo().interface.time_zone.replaceAll('_', ' ') });
  return (
    useFormValues<{ days: number }>().days < 0 && (
      <TextField name="suspend_until_day" type="date" label={label} help={help} required />
    )
  );
}

export function PasswordDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [setPassword] = adminApi.useSetPasswordMutation();
  const { min, max } = passwordLengthOf(useSiteInfo().login);
  const submit = async (values: { password: string }): Promise<void> => {
    await setPassword({ ...values, user_id: user.user_id }).unwrap();
    toast(t('admin.saved'));
  };
  return (
    <FormDialog
      title={t('admin.users.password.title', { name: user.display_name })}
      action={t('admin.save')}
      initial={{ password: '' }}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        name="password"
        type="password"
        label={t('admin.users.password.label')}
        help={t('admin.users.password.help')}
        autoComplete="new-password"
        required
        check={(text) =>
          lengthOf(text) < min || lengthOf(text) > max ? t('admin.users.password.length', { min, max }) : undefined
        }
      />
    </FormDialog>
  );
}

export function ProfileDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [edit] = adminApi.useEditUserMutation();
  const initial = { display_name: user.display_name, username: user.username, email: user.e_mail, ...NO_FIELDS };
  const fieldsOf = useFieldsToSend();
  const form: FieldForm = { about: { object_type: 'member', object_id: user.user_id }, username: user.username };
  const submit = async (values: typeof initial): Promise<void> => {
    await edit({ ...values, user_id: user.user_id, fields: await fieldsOf(form, values.fields) }).unwrap();
    toast(t('admin.saved'));
  };
  return (
    <FormDialog
      title={t('admin.users.profile.title', { name: user.display_name })}
      action={t('admin.save')}
      initial={initial}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField name="display_name" label={t('admin.users.profile.name')} required length={LIMITS.name} />
      <TextField name="username" label={t('admin.users.profile.username')} required length={LIMITS.name} />
      <TextField
        name="email"
        type="email"
        label={t('admin.users.profile.email')}
        help={t('admin.users.profile.help')}
        required
      />
      <FormFields formFor={() => form} />
    </FormDialog>
  );
}
