import type { PluginField } from '@askloom/sdk/contract';
import { Button, controlStyle, Input, Row, Stack, useNotices, useTranslate } from '@askloom/sdk/ui';
import { useId, type ComponentProps, type ComponentType, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { Loaded } from '../../ui/loaded';
import { useTimeZones } from '../../ui/use-time-zones';
import { spacesApi } from '../spaces/spaces-api';

const MAX_IMAGE_KB = 256;

export interface ControlProps {
  field: PluginField;
  value: unknown;
  onChange: (value: unknown) => void;
  /** Ties the control to its label and its notes. */
  attributes: Pick<ComponentProps<'input'>, 'id' | 'aria-invalid' | 'aria-describedby'>;
}

const Area = styled.textarea.attrs<{ 'data-part'?: string }>({ 'data-part': 'input' })`
  ${controlStyle}
  resize: vertical;
`;

const Select = styled.select.attrs<{ 'data-part'?: string }>({ 'data-part': 'input' })`
  ${controlStyle}
`;

const Choice = styled.label`
  display: flex;
  align-items: center;
  gap: var(--space-2);

  input {
    flex: none;
    inline-size: 18px;
    block-size: 18px;
    margin: 0;
  }
  /* Beside the word "Off", an empty checkbox would read as "not off". */
  [role='switch'] {
    appearance: none;
    inline-size: 36px;
    block-size: 20px;
    border-radius: 10px;
    background: radial-gradient(circle, #fff 7px, transparent 8px) left / 20px no-repeat var(--text-muted);
    cursor: pointer;
  }
  [role='switch']:checked {
    background-color: var(--primary-fill);
    background-position: right;
  }
  [role='switch']:dir(rtl) {
    scale: -1 1;
  }
  @media (forced-colors: active) {
    [role='switch'] {
      appearance: auto;
    }
  }
`;

const Preview = styled.img`
  max-inline-size: 160px;
  max-block-size: 64px;
`;

const textOf = (value: unknown): string => `${(value ?? '') as string | number}`;

function Line({ field: { ui_options: ui }, value, onChange, attributes }: ControlProps): ReactNode {
  const text = textOf(value);
  const isSecret = ui.input_type === 'password';
  // A stored secret shows as a mask, which any typing replaces whole.
  const isMask = isSecret && /^\*{8}\d*$/.test(text);
  const change = (typed: string): void =>
    onChange(isMask ? (text.startsWith(typed) ? '' : typed.replace(text, '')) : typed);
  return (
    <>
      <Input
        {...attributes}
        type={ui.input_type}
        min={ui.min}
        max={ui.max}
        step={ui.step ?? 'any'}
        dir="auto"
        placeholder={ui.placeholder}
        autoComplete={isSecret ? 'new-password' : 'off'}
        value={text}
        onFocus={({ target }) => isMask && target.select()}
        onChange={({ target }) => change(target.value)}
      />
      {ui.input_type === 'range' && <output>{text}</output>}
    </>
  );
}

/** A list of texts is typed one to a line, and the server splits it. */
function Lines({ field, value, onChange, attributes }: ControlProps): ReactNode {
  const text = Array.isArray(value) ? value.join('\n') : textOf(value);
  return (
    <Area
      {...attributes}
      rows={4}
      dir="auto"
      placeholder={field.ui_options.placeholder}
      value={text}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

function Dropdown({ field, value, onChange, attributes }: ControlProps): ReactNode {
  const zonesWith = useTimeZones();
  const options = field.options ?? zonesWith(textOf(value) || 'UTC');
  return (
    <Select {...attributes} value={textOf(value)} onChange={({ target }) => onChange(target.value)}>
      {(!field.required || field.value === '') && <option value="" />}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </Select>
  );
}

function Choices({ field, value, onChange, attributes }: ControlProps): ReactNode {
  const name = useId();
  const several = field.type === 'checkbox';
  const chosen = [value].flat().map(textOf);
  const toggled = (choice: string): string[] =>
    (field.options ?? [])
      .map((option) => option.value)
      .filter((other) => chosen.includes(other) !== (other === choice));
  return (
    <Stack {...attributes} role={several ? 'group' : 'radiogroup'} aria-label={field.title} $gap={1}>
      {field.options?.map((option) => (
        <Choice key={option.value}>
          <input
            type={field.type}
            name={name}
            checked={chosen.includes(option.value)}
            onChange={() => onChange(several ? toggled(option.value) : option.value)}
          />
          {option.label}
        </Choice>
      ))}
    </Stack>
  );
}

const Scrolling = styled.div`
  max-block-size: 16rem;
  padding: var(--space-1);
  overflow-y: auto;
  overflow-wrap: anywhere;
`;

/** A chosen space that has since been deleted stays in the list, so that it can be unticked. */
function SpaceChoices({ field, value, onChange, attributes }: ControlProps): ReactNode {
  const t = useTranslate();
  const chosen = Array.isArray(value) ? value.map(String) : [];
  return (
    <Loaded query={spacesApi.useSpacesQuery()} part>
      {(spaces) => {
        const known = spaces.map(({ id, name, is_restricted: isRestricted }) => ({
          value: id,
          label: isRestricted ? t('plugin_settings.restricted_space', { name }) : name,
        }));
        const gone = chosen
          .filter((id) => !spaces.some((space) => space.id === id))
          .map((id) => ({ value: id, label: t('plugin_settings.gone_space') }));
        return (
          <Scrolling>
            <Choices
              field={{ ...field, options: [...known, ...gone] }}
              value={chosen}
              onChange={(ids) => onChange((ids as string[]).map(Number))}
              attributes={attributes}
            />
          </Scrolling>
        );
      }}
    </Loaded>
  );
}

function Checkboxes(props: ControlProps): ReactNode {
  return props.field.ui_options.picks === 'spaces' ? <SpaceChoices {...props} /> : <Choices {...props} />;
}

function Switch({ value, onChange, attributes }: ControlProps): ReactNode {
  const t = useTranslate();
  return (
    <Choice as="div">
      <input
        {...attributes}
        type="checkbox"
        role="switch"
        checked={value === true}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span aria-hidden>{t(value ? 'plugin_settings.on' : 'plugin_settings.off')}</span>
    </Choice>
  );
}

/** The image is kept in the setting itself, as a data URI. */
function Upload({ value, onChange, attributes }: ControlProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const take = (file?: File): void => {
    if (!file) return;
    if (!file.type.startsWith('image/') || file.size > MAX_IMAGE_KB * 1024)
      return toast(t('plugin_settings.image_limit', { size: MAX_IMAGE_KB }), 'danger');
    const reader = Object.assign(new FileReader(), { onload: () => onChange(reader.result) });
    reader.readAsDataURL(file);
  };
  return (
    <Row>
      {Boolean(value) && <Preview src={textOf(value)} alt="" />}
      <input {...attributes} type="file" accept="image/*" onChange={({ target }) => take(target.files?.[0])} />
      {Boolean(value) && <Button onClick={() => onChange('')}>{t('plugin_settings.remove')}</Button>}
    </Row>
  );
}

/** The control for each type of field that holds a value. */
export const CONTROLS: Partial<Record<PluginField['type'], ComponentType<ControlProps>>> = {
  input: Line,
  textarea: Lines,
  select: Dropdown,
  timezone: Dropdown,
  radio: Choices,
  checkbox: Checkboxes,
  switch: Switch,
  upload: Upload,
};
