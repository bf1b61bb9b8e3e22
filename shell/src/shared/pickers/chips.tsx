import { Field, Input, type FieldState } from '@askloom/sdk/ui';
import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Chip, ChipRow, SEPARATOR } from '../../ui/chip';
import { useSuggestions, type Suggestion } from '../../ui/use-suggestions';

export interface Chips {
  field: FieldState<string[]>;
  typed: string;
  /** Whether suggestions are wanted. */
  open: boolean;
  setOpen: (open: boolean) => void;
  type: (text: string) => void;
  /** Adds the values in a text, and empties the box. With `completes`, the start of a name will do. */
  add: (text: string, completes?: boolean) => void;
  /** Changes the list as it now is. A lookup may have put it right since `field` was drawn. */
  update: (change: (values: string[]) => string[]) => void;
  /** The values that are still being looked up. */
  pending: string[];
}

/** Finds the names that a typed text stands for. Undefined leaves it as it was typed. */
export type Resolve = (typed: string, completes: boolean) => Promise<string[] | undefined>;

/** The state of a field that holds a list of names. `normalize` turns what was typed into one. */
export function useChips(field: FieldState<string[]>, normalize: (typed: string) => string, resolve: Resolve): Chips {
  const [typed, setTyped] = useState('');
  const [open, setOpen] = useState(false);
  const [pending, setPending] = useState<string[]>([]);
  const latest = useRef(field.value);
  useLayoutEffect(() => void (latest.current = field.value), [field.value]);
  const update: Chips['update'] = (change) => {
    latest.current = [...new Set(change(latest.current))];
    field.setValue(latest.current);
  };

  // The chip comes first and is put right afterwards, so that a quick typist need not wait for the suggestions.
  const settle = async (text: string, completes: boolean): Promise<void> => {
    const value = normalize(text);
    setPending((values) => [...values, value]);
    const meant = await resolve(text.trim(), completes).catch(() => undefined);
    if (meant) update((values) => values.flatMap((other) => (other === value ? meant : other)));
    setPending((values) => values.filter((other) => other !== value));
  };
  const add = (text: string, completes = false): void => {
    const parts = text.split(SEPARATOR).filter(normalize);
    if (parts.length > 0) update((values) => [...values, ...parts.map(normalize)]);
    for (const part of parts) void settle(part, completes);
    setTyped('');
    // The list would cover whatever comes next, such as the button that sends the form.
    setOpen(false);
  };
  const type = (text: string): void => {
    setOpen(true);
    if (SEPARATOR.test(text)) add(text);
    else setTyped(text);
  };
  return { field, typed, open, setOpen, type, add, update, pending };
}

interface ChipsFieldProps {
  chips: Chips;
  label: string;
  help?: ReactNode;
  /** Shows as an error at once, before the form is sent. */
  problem?: string;
  options: Suggestion[];
  /** What a chip shows, if more than its value. */
  describe?: (value: string) => ReactNode;
}

/** Enter, a comma or leaving the box adds what was typed. Enter and Tab may complete it. */
export function ChipsField({ chips, label, help, problem, options, describe }: ChipsFieldProps): ReactNode {
  const { field, typed, open, setOpen, type, add, update } = chips;
  const { control, list, handleKey } = useSuggestions(label, open ? options : []);

  const remove = (value: string): void => {
    update((values) => values.filter((other) => other !== value));
    document.getElementById(field.control.id)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || handleKey(event)) return;
    if (event.key === 'Tab') return add(typed, open);
    if (event.key === 'Enter') add(typed, open);
    else if (event.key === 'ArrowDown') setOpen(true);
    else if (event.key === 'Escape' && control['aria-expanded']) setOpen(false);
    else if (event.key === 'Backspace' && typed === '') update((values) => values.slice(0, -1));
    else return;
    event.preventDefault();
  };

  return (
    <Field field={{ ...field, error: problem ?? field.error }} label={label} help={help}>
      <ChipRow $gap={1}>
        {field.value.map((value) => (
          <Chip key={value} name={value} onRemove={() => remove(value)}>
            {describe?.(value) ?? value}
          </Chip>
        ))}
        <Input
          {...control}
          {...field.control}
          aria-invalid={Boolean(problem ?? field.error)}
          dir="auto"
          autoCapitalize="none"
          value={typed}
          onChange={({ target }) => type(target.value)}
          onKeyDown={onKeyDown}
          onFocus={() => setOpen(true)}
          onBlur={() => add(typed)}
        />
        {list}
      </ChipRow>
    </Field>
  );
}
