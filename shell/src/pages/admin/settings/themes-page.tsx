import { Field, Input, RadioField, Row, useField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useSettingOptions } from '../use-setting-options';
import { SettingsPage, useFieldTexts } from './settings-page';

const Line = styled(Row)`
  flex-wrap: nowrap;
  max-inline-size: 240px;
`;

const Swatch = styled.input`
  inline-size: 72px;
  block-size: 36px;
  padding: 2px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface-raised);
`;

/** A picker beside the text, which is how brand colours are handed around. */
function ColourField({ name, label, help }: Record<'name' | 'label' | 'help', string>): ReactNode {
  const t = useTranslate();
  const field = useField<string>(name);
  const change = ({ target }: { target: HTMLInputElement }): void => field.setValue(target.value);
  return (
    <Field field={field} label={label} help={help}>
      <Line>
        <Swatch
          type="color"
          aria-label={t('admin.themes.pick')}
          value={/^#[\da-f]{6}$/i.test(field.value) ? field.value : '#000000'}
          onChange={change}
        />
        <Input {...field.control} value={field.value} onChange={change} spellCheck={false} />
      </Line>
    </Field>
  );
}

export function ThemesPage(): ReactNode {
  const t = useTranslate();
  const field = useFieldTexts('themes');
  const options = useSettingOptions();

  return (
    <SettingsPage
      title={t('admin.themes.title')}
      path="admin/siteinfo/theme"
      toValues={({ theme, color_scheme: scheme, theme_config: looks }) => ({
        theme,
        color_scheme: scheme,
        ...looks[theme],
      })}
      toInput={({ theme, color_scheme: scheme, ...look }) => ({
        theme,
        color_scheme: scheme,
        theme_config: { [theme]: look },
      })}
    >
      {() => (
        <>
          <ColourField {...field('primary_color')} />
          <RadioField {...field('navbar_style')} options={options.navbar_style} />
          <RadioField {...field('color_scheme')} options={options.color_scheme} />
        </>
      )}
    </SettingsPage>
  );
}
