import { FIELD_LIMITS, type FieldValue, type FieldView, lengthOf } from '@askloom/sdk/contract';
import { controlStyle, Field, Input, isFailure, type Translate, useField, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useRef } from 'react';
import { styled } from 'styled-components';
import { Loaded } from '../../ui/loaded';
import { type FieldForm, fieldFormApi } from './field-form';

const Select = styled.select.attrs<{ 'data-part'?: string }>({ 'data-part': 'input' })`
  ${controlStyle}
`;

/** Puts a checkbox before its label. The kit's own cannot fall back on a saved value. */
const Beside = styled.div`
  > div {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0 var(--space-2);
  }
  label {
    font-weight: 400;
  }
  input {
    grid-area: 1 / 1 / span 2;
    inline-size: 18px;
    block-size: 18px;
    margin: 2px 0 0;
  }
`;

function problemWith({ type, min, max }: FieldView, text: string, t: Translate): string | undefined {
  if (type === 'number') {
    if (min !== undefined && +text < min) return t('field_form.too_small', { min });
    if (max !== undefined && +text > max) return t('field_form.too_large', { max });
  }
  if (type !== 'text') return undefined;
  const longest = Math.min(max ?? Infinity, FIELD_LIMITS.text);
  if (min !== undefined && lengthOf(text) < min) return t('kit.form.too_short', { min });
  return lengthOf(text) > longest ? t('kit.form.too_long', { max: longest }) : undefined;
}

interface FieldInputProps {
  name: string;
  definition: FieldView;
  saved?: FieldValue;
  /** An edit need not fill in what was empty before. */
  mayStayEmpty: boolean;
}

function FieldInput({ name, definition, saved, mayStayEmpty }: FieldInputProps): ReactNode {
  const { type, label, description, choices } = definition;
  const t = useTranslate();
  const box = useRef<HTMLInputElement>(null);
  const required = definition.required && !mayStayEmpty && type !== 'boolean';
  const field = useField<string | boolean | undefined>(name, (typed) => {
    // A browser gives half a date, or a number that it cannot read, as an empty text.
    if (box.current?.validity.badInput) return t(type === 'date' ? 'field_form.bad_date' : 'field_form.bad_number');
    const text = String(typed ?? saved ?? '').trim();
    if (!text) return required ? t('kit.form.required') : undefined;
    return text === String(saved) ? undefined : problemWith(definition, text, t);
  });
  const value = field.value ?? saved ?? '';
  const text = String(value);

  if (type === 'boolean')
    return (
      <Beside>
        <Field field={field} label={label} help={description}>
          <input
            type="checkbox"
            {...field.control}
            checked={value === true}
            onChange={({ target }) => field.setValue(target.checked)}
          />
        </Field>
      </Beside>
    );

  const control = {
    ...field.control,
    required,
    value: text,
    onChange: ({ target }: { target: { value: string } }) => field.setValue(target.value),
  };
  const isOffered = text === '' || choices.some((choice) => choice.value === text);
  return (
    <Field
      field={field}
      label={label}
      help={[!required && t('field_form.optional'), description].filter(Boolean).join(' ')}
    >
      {type === 'choice' ? (
        <Select {...control}>
          <option value="">{t(required ? 'field_form.choose' : 'field_form.none')}</option>
          {!isOffered && <option>{text}</option>}
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </Select>
      ) : (
        <Input
          {...control}
          ref={(element) => field.control.ref((box.current = element))}
          type={type}
          step={type === 'number' ? 'any' : undefined}
          dir="auto"
          autoComplete="off"
        />
      )}
    </Field>
  );
}

const FRESH = { refetchOnMountOrArgChange: true };

export function FieldInputs({
  name,
  form: { about, edited, username = '' },
}: {
  name: string;
  form: FieldForm;
}): ReactNode {
  const form = fieldFormApi.useFormFieldsQuery(about, FRESH);
  const profile = fieldFormApi.useProfileFieldsQuery({ username }, { ...FRESH, skip: !username || !form.data?.length });
  // The inputs stay while they are read again for other tags. Most forms have none, so nothing stands in for them.
  const failed = [form, profile].find(({ error, isFetching, currentData }) => error && !isFetching && !currentData);
  // The ask form says so at its own field for the space, and trying again would not help.
  const lacksSpace = isFailure(failed?.error) && failed.error.reason === 'error.space.not_found';
  const saved = new Map(Object.entries(edited ?? profile.currentData?.fields ?? {}));
  const shown = username && !profile.currentData ? [] : (form.data ?? []);
  return (
    <>
      {shown.map((definition) => (
        <FieldInput
          key={definition.name}
          name={`${name}.${definition.name}`}
          definition={definition}
          saved={saved.get(definition.name)}
          mayStayEmpty={edited !== undefined && !saved.has(definition.name)}
        />
      ))}
      {failed && !lacksSpace && (
        <Loaded query={failed} part>
          {() => null}
        </Loaded>
      )}
    </>
  );
}
