import { FORMATS, LIMITS, type CurrentUser } from '@askloom/sdk/contract';
import { TextAreaField, TextField, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { AvatarField } from './avatar-field';
import { OwnForm } from './own-form';
import { settingsApi } from '../../shared/account/settings-api';
import { FormFields } from '../../shared/fields/form-fields';
import { type FieldForm, NO_FIELDS, useFieldsToSend } from '../../shared/fields/field-form';

type Name = 'display_name' | 'username' | 'bio' | 'website' | 'location';

export function ProfileSettings({ user }: { user: CurrentUser }): ReactNode {
  const t = useTranslate();
  const { site_users: locks } = useSiteInfo();
  const [save] = settingsApi.useSaveProfileMutation();
  const { display_name, username, bio, website, location } = user;
  const fieldsOf = useFieldsToSend();
  const form: FieldForm = { about: { object_type: 'member' }, username };

  const field = (name: Name): { name: Name; label: string; help: string; disabled: boolean } => {
    const disabled = !locks[`allow_update_${name}`];
    const say = (part: string): string => t(`settings.profile.${name}.${part}`);
    return { name, disabled, label: say('label'), help: disabled ? t('settings.profile.locked') : say('help') };
  };
  // Sent only if it was changed, so that a member who never chose goes on following the site's default.
  const avatarOf = (
    type: CurrentUser['avatar']['type'],
    custom: string,
  ): { type: typeof type; custom: string } | undefined =>
    type !== user.avatar.type || custom ? { type, custom } : undefined;

  return (
    <OwnForm
      initial={{ display_name, username, bio, website, location, avatar: user.avatar.type, picture: '', ...NO_FIELDS }}
      save={({ avatar, picture, fields, ...texts }) => ({
        unwrap: async () =>
          save({ ...texts, avatar: avatarOf(avatar, picture), fields: await fieldsOf(form, fields) }).unwrap(),
      })}
    >
      <TextField {...field('display_name')} required length={LIMITS.name} autoComplete="nickname" />
      <TextField
        {...field('username')}
        required
        check={(typed) =>
          typed === username || FORMATS.username(typed) ? undefined : t('settings.profile.username.invalid')
        }
        autoComplete="off"
        autoCapitalize="none"
      />
      {locks.allow_update_avatar && <AvatarField user={user} />}
      <TextAreaField {...field('bio')} length={LIMITS.bio} />
      <TextField {...field('website')} length={LIMITS.website} inputMode="url" autoComplete="url" />
      <TextField {...field('location')} length={LIMITS.location} />
      <FormFields formFor={() => form} />
    </OwnForm>
  );
}
