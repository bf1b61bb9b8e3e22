import { RadioField } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useSettingOptions } from '../use-setting-options';
import { useFieldTexts } from './settings-page';

/** One setting, which both the Interface and the Profiles page have. */
export function DefaultAvatarField(): ReactNode {
  const field = useFieldTexts('settings-users');
  return <RadioField {...field('default_avatar')} options={useSettingOptions().default_avatar} />;
}
