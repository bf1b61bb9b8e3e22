import { RadioField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useFieldTexts } from './settings-page';

const AVATARS = ['system', 'gravatar'];

/** One setting, which both the Interface and the Profiles page have. */
export function DefaultAvatarField(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('settings-users');
  const options = AVATARS.map((value) => ({ value, label: t(`admin.settings-users.default_avatar.${value}`) }));
  return <RadioField {...field('default_avatar')} options={options} />;
}
