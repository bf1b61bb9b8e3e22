import type { ComponentProps, ReactNode } from 'react';
import { styled } from 'styled-components';
import { FORMATS, lengthOf, type Range } from '../../contract';
import { useEnvironment } from '../environment';
import { controlStyle, Input } from './control';
import { type Check, Field, type FieldProps, type FieldState, useField } from './field';

interface TextRules {
  required?: boolean;
  /** In code points, as the server counts. */
  length?: Range;
  /** Makes the text a whole number within these bounds. The form still holds it as text. */
  range?: Range;
  check?: Check<string>;
}

function useTextField(name: string, { required, length, range, check }: TextRules, type?: string): FieldState<string> {
  const { t } = useEnvironment();
  return useField<string>(name, (text, all) => {
    if (text.trim() === '') return required ? t('kit.form.required') : undefined;
    if (length && lengthOf(text) < length.min) return t('kit.form.too_short', { min: length.min });
    if (length && lengthOf(text) > length.max) return t('kit.form.too_long', { max: length.max });
    if (range && !(/^\s*\d+\s*$/.test(text) && +text >= range.min && +text <= range.max))
      return t('kit.form.range', { ...range });
    if (type === 'email' && !FORMATS.email(text)) return t('kit.form.email');
    return check?.(text, all);
  });
}

type Props<Element extends 'input' | 'textarea'> = FieldProps &
  TextRules &
  Omit<ComponentProps<Element>, 'name' | 'ref'>;

/** One line of text in a `Form`. Other properties go to the input. */
export function TextField({ name, label, help, length, range, check, ...input }: Props<'input'>): ReactNode {
  const field = useTextField(name, { required: input.required, length, range, check }, input.type);
  return (
    <Field field={field} label={label} help={help}>
      <Input
        dir="auto"
        inputMode={range && 'numeric'}
        {...input}
        {...field.control}
        value={field.value}
        onChange={({ target }) => field.setValue(target.value)}
      />
    </Field>
  );
}

const TextArea = styled.textarea`
  ${controlStyle}
  resize: vertical;
`;

/** Several lines of text in a `Form`. Other properties go to the text area. */
export function TextAreaField({ name, label, help, length, range, check, ...area }: Props<'textarea'>): ReactNode {
  const field = useTextField(name, { required: area.required, length, range, check });
  return (
    <Field field={field} label={label} help={help}>
      <TextArea
        data-part="input"
        dir="auto"
        rows={5}
        {...area}
        {...field.control}
        value={field.value}
        onChange={({ target }) => field.setValue(target.value)}
      />
    </Field>
  );
}
