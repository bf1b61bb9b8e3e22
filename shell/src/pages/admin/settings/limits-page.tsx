import { TextField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { SettingsPage, useFieldTexts } from './settings-page';

const RANGE = { min: 1, max: 1_000_000 };

const converted = <Value,>(values: object, convert: (value: unknown) => Value): Record<string, Value> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, convert(value)]));

export function LimitsPage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('limits');
  return (
    <SettingsPage
      title={t('admin.limits.title')}
      path="admin/setting/limits"
      toValues={(settings) => converted(settings, String)}
      toInput={(values) => converted(values, Number)}
    >
      {(settings) => (
        <>
          <p>{t('admin.limits.message')}</p>
          {Object.keys(settings).map((name) => (
            <TextField key={name} {...field(name)} required range={RANGE} />
          ))}
        </>
      )}
    </SettingsPage>
  );
}
