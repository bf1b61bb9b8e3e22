import { MAX_KEY, type Reply } from '@askloom/sdk/contract';
import { formatCount, RadioField, Table, TextField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useLocale } from '../../../ui/time';
import { SettingsPage, useFieldTexts } from './settings-page';

const CUSTOM = 99;

type Settings = Reply<'GET admin/setting/privileges'>;

const thresholdsAt = ({ options }: Settings, level: number): Settings['options'][number]['privileges'] =>
  options.find((option) => option.level === level)?.privileges ?? [];

function Thresholds({ settings }: { settings: Settings }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const { level } = useFormValues<{ level: number }>();
  const thresholds = thresholdsAt(settings, level);

  if (level === CUSTOM) {
    return thresholds.map(({ key, label }, index) => (
      <TextField key={key} name={`custom.${index}.value`} label={label} required range={{ min: 1, max: MAX_KEY }} />
    ));
  }
  return (
    <Table>
      <thead>
        <tr>
          <th>{t('admin.privileges.action')}</th>
          <th>{t('post.reputation')}</th>
        </tr>
      </thead>
      <tbody>
        {thresholds.map(({ key, label, value }) => (
          <tr key={key}>
            <td>{label}</td>
            <td>{formatCount(value, locale)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function PrivilegesPage(): ReactNode {
  const field = useFieldTexts('privileges');
  return (
    <SettingsPage
      title={useTranslate()('admin.privileges.title')}
      path="admin/setting/privileges"
      toValues={(settings) => ({
        level: settings.selected_level,
        custom: thresholdsAt(settings, CUSTOM).map(({ key, value }) => ({ key, value: String(value) })),
      })}
      restartsOn={(settings) => settings.selected_level}
      toInput={({ level, custom }) => ({
        level,
        custom_privileges: level === CUSTOM ? custom.map(({ key, value }) => ({ key, value: Number(value) })) : [],
      })}
    >
      {(settings) => (
        <>
          <RadioField
            {...field('level')}
            options={settings.options.map(({ level, level_desc: label }) => ({ value: level, label }))}
          />
          <Thresholds settings={settings} />
        </>
      )}
    </SettingsPage>
  );
}
