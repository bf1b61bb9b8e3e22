import { createContext, type ReactNode, useCallback, useContext, useEffect, useId } from 'react';
import { useController, useFormContext, useFormState, useWatch } from 'react-hook-form';
import { styled } from 'styled-components';
import { Muted, Stack } from '../layout';

/** Returns what is wrong with a value, or undefined, if need be as a promise. It also gets the values of the whole form. */
export type Check<Value> = (
  value: Value,
  all: Record<string, unknown>,
) => string | undefined | Promise<string | undefined>;

export interface FieldState<Value> {
  value: Value;
  setValue: (value: Value) => void;
  error?: string;
  /** For the element that takes the focus. */
  control: {
    id: string;
    name: string;
    ref: (element: HTMLElement | null) => void;
    'aria-invalid': boolean;
    'aria-describedby': string;
  };
}

/** The names of a form's fields that are on show, and so can show an error. */
export const ShownContext = createContext<string[]>([]);

/** Connects a control of one's own to the surrounding `Form`. Show it in a `Field`. */
export function useField<Value>(name: string, check?: Check<Value>): FieldState<Value> {
  const id = useId();
  const shown = useContext(ShownContext);
  useEffect(() => {
    shown.push(name);
    return () => void shown.splice(shown.indexOf(name), 1);
  }, [shown, name]);
  const { field, fieldState } = useController({
    name,
    rules: { validate: (value: Value, all) => check?.(value, all) ?? true },
  });
  return {
    value: field.value as Value,
    setValue: field.onChange,
    error: fieldState.error?.message,
    control: { id, name, ref: field.ref, 'aria-invalid': fieldState.invalid, 'aria-describedby': `${id}-note` },
  };
}

/** The present values of the surrounding `Form`. */
export function useFormValues<Values>(): Values {
  return useWatch() as Values;
}

/** Gives a function that puts a value into one of the surrounding `Form`'s fields, as typing it would. */
export function useFormSetter(): (name: string, value: unknown) => void {
  const { setValue, clearErrors } = useFormContext();
  return useCallback(
    (name, value) => {
      setValue(name, value, { shouldDirty: true });
      clearErrors(name);
    },
    [setValue, clearErrors],
  );
}

/** Whether the surrounding `Form` has changes that are not on their way to the server. */
export function useFormIsUnsaved(): boolean {
  const { isDirty, isSubmitting } = useFormState();
  return isDirty && !isSubmitting;
}

export const Label = styled.label`
  padding: 0;
  font-weight: 600;
`;

const Problem = styled.p`
  color: var(--danger);
  font-size: 0.875rem;
`;

export interface FieldProps {
  name: string;
  label: string;
  help?: ReactNode;
}

type Described = Pick<FieldState<unknown>, 'control' | 'error'>;

export function Notes({ field, help }: { field: Described; help?: ReactNode }): ReactNode {
  return (
    <div id={field.control['aria-describedby']} hidden={!field.error && !help}>
      {field.error && <Problem role="alert">{field.error}</Problem>}
      {help && <Muted as="p">{help}</Muted>}
    </div>
  );
}

/** A label, a control, and under them the error and the help. */
export function Field({
  field,
  label,
  help,
  children,
}: Omit<FieldProps, 'name'> & { field: Described; children: ReactNode }): ReactNode {
  return (
    <Stack $gap={1}>
      <Label htmlFor={field.control.id}>{label}</Label>
      {children}
      <Notes field={field} help={help} />
    </Stack>
  );
}
