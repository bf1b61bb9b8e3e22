import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Muted, Stack } from '../layout';
import { controlStyle } from './control';
import { Field, type FieldProps, Label, Notes, useField } from './field';

interface ChoiceProps<Value> extends FieldProps {
  options: { value: Value; label: string; help?: string }[];
}

const Option = styled.div`
  display: grid;
  grid-template-columns: auto 1fr;
  column-gap: var(--space-2);

  input {
    grid-row: span 2;
    inline-size: 18px;
    block-size: 18px;
    margin: 2px 0 0;
  }
`;

/** A boolean in a `Form`. */
export function CheckboxField({ name, label, help }: FieldProps): ReactNode {
  const field = useField<boolean>(name);
  return (
    <Option>
      <input
        type="checkbox"
        {...field.control}
        checked={field.value}
        onChange={({ target }) => field.setValue(target.checked)}
      />
      <label htmlFor={field.control.id}>{label}</label>
      <Notes field={field} help={help} />
    </Option>
  );
}

const Select = styled.select`
  ${controlStyle}
`;

/** One of many values in a `Form`. A number stays a number. */
export function SelectField<Value extends string | number>({
  name,
  label,
  help,
  options,
}: ChoiceProps<Value>): ReactNode {
  const field = useField<Value | undefined>(name);
  return (
    <Field field={field} label={label} help={help}>
      <Select
        data-part="input"
        {...field.control}
        value={field.value}
        onChange={({ target }) => field.setValue(options[target.selectedIndex]?.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </Select>
    </Field>
  );
}

const Group = styled(Stack)`
  margin: 0;
  padding: 0;
  border: 0;

  legend {
    margin-block-end: var(--space-2);
  }
`;

/** One of a few values in a `Form`, all on show. `missing` is the error for when none of them is chosen. */
export function RadioField<Value extends string | number>({
  name,
  label,
  help,
  options,
  missing,
  autoFocus,
}: ChoiceProps<Value> & { missing?: string; autoFocus?: boolean }): ReactNode {
  const field = useField<Value>(name, (chosen) =>
    options.some(({ value }) => value === chosen) ? undefined : missing,
  );
  const { id, ref, 'aria-describedby': noteId } = field.control;
  const focused = options.find(({ value }) => value === field.value) ?? options[0];
  return (
    <Group as="fieldset" $gap={2} aria-describedby={noteId}>
      <Label as="legend">{label}</Label>
      {options.map(({ value, ...option }) => (
        <Option key={value}>
          <input
            type="radio"
            id={`${id}-${value}`}
            {...(value === focused?.value && { ref, autoFocus })}
            name={name}
            value={value}
            checked={value === field.value}
            onChange={() => field.setValue(value)}
          />
          <label htmlFor={`${id}-${value}`}>
            <bdi>{option.label}</bdi>
          </label>
          {option.help && <Muted>{option.help}</Muted>}
        </Option>
      ))}
      <Notes field={field} help={help} />
    </Group>
  );
}
