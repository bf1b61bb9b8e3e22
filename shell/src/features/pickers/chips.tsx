import { Field, Input, Row, useTranslate, type FieldState } from '@askloom/sdk/ui';
import { X } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useSuggestions, type Suggestion } from '../frame/use-suggestions';
import { tagStyle } from '../posts/tag-list';

const Chip = styled.button`
  ${tagStyle}
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  min-block-size: 28px;
  border: 0;
  cursor: pointer;
`;

const Picker = styled(Row)`
  position: relative;

  input {
    flex: 1 1 12rem;
    inline-size: auto;
  }
`;

const SEPARATOR = /[,，;]/;

export interface Chips {
  field: FieldState<string[]>;
  typed: string;
  /** Whether suggestions are wanted. */
  open: boolean;
  setOpen: (open: boolean) => void;
  type: (text: string) => void;
  /** Adds the values in a text, and empties the box. */
  add: (text: string) => void;
}

/** The state of a field that holds a list of names. `normalize` turns what was typed into one. */
export function useChips(field: FieldState<string[]>, normalize: (typed: string) => string): Chips {
  const [typed, setTyped] = useState('');
  const [open, setOpen] = useState(false);
  const add = (text: string): void => {
    const values = text.split(SEPARATOR).map(normalize).filter(Boolean);
    if (values.length > 0) field.setValue([...new Set([...field.value, ...values])]);
    setTyped('');
    // The list would cover whatever comes next, such as the button that sends the form.
    setOpen(false);
  };
  const type = (text: string): void => {
    setOpen(true);
    if (SEPARATOR.test(text)) add(text);
    else setTyped(text);
  };
  return { field, typed, open, setOpen, type, add };
}

interface ChipsFieldProps {
  chips: Chips;
  label: string;
  help?: ReactNode;
  options: Suggestion[];
  /** What a chip shows, if more than its value. */
  describe?: (value: string) => ReactNode;
}

/** Enter, a comma or leaving the box adds what was typed. */
export function ChipsField({ chips, label, help, options, describe }: ChipsFieldProps): ReactNode {
  const t = useTranslate();
  const { field, typed, open, setOpen, type, add } = chips;
  const { control, list, handleKey } = useSuggestions(label, open ? options : []);

  const remove = (value: string): void => {
    field.setValue(field.value.filter((other) => other !== value));
    document.getElementById(field.control.id)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || handleKey(event)) return;
    if (event.key === 'Enter') add(typed);
    else if (event.key === 'ArrowDown') setOpen(true);
    else if (event.key === 'Escape' && control['aria-expanded']) setOpen(false);
    else if (event.key === 'Backspace' && typed === '') field.setValue(field.value.slice(0, -1));
    else return;
    event.preventDefault();
  };

  return (
    <Field field={field} label={label} help={help}>
      <Picker $gap={1}>
        {field.value.map((value) => (
          <Chip
            key={value}
            type="button"
            aria-label={t('pickers.remove', { name: value })}
            onClick={() => remove(value)}
          >
            <bdi>{describe?.(value) ?? value}</bdi>
            <X size={14} aria-hidden />
          </Chip>
        ))}
        <Input
          {...control}
          {...field.control}
          dir="auto"
          autoCapitalize="none"
          value={typed}
          onChange={({ target }) => type(target.value)}
          onKeyDown={onKeyDown}
          onFocus={() => setOpen(true)}
          onBlur={() => add(typed)}
        />
        {list}
      </Picker>
    </Field>
  );
}
