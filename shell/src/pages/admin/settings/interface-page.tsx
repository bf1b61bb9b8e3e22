import { SelectField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { adminApi } from '../admin-api';
import { DefaultAvatarField } from './default-avatar-field';
import { SettingsPage, useFieldTexts } from './settings-page';

export function InterfacePage(): ReactNode {
  const field = useFieldTexts('interface');
  const { data: languages = [] } = adminApi.useSiteLanguagesQuery();
  const zonesWith = (current: string): { value: string; label: string }[] =>
    [...new Set(['UTC', current, ...Intl.supportedValuesOf('timeZone')])].map((zone) => ({
      value: zone,
      label: zone.replaceAll('_', ' '),
    }));

  return (
    <SettingsPage
      title={useTranslate()('admin.interface.title')}
      path="admin/siteinfo/interface"
      toValues={(settings) => settings}
      toInput={(values) => values}
    >
      {(settings) => (
        <>
          <SelectField {...field('language')} options={languages} />
          <SelectField {...field('time_zone')} options={zonesWith(settings.time_zone)} />
          <DefaultAvatarField />
        </>
      )}
    </SettingsPage>
  );
}
