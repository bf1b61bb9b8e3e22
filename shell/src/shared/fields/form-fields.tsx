import { useFormValues } from '@askloom/sdk/ui';
import { type ReactNode, Suspense } from 'react';
import { useHasFields } from '../../plugins/slot';
import { useIsHydrated } from '../../runtime/hydration';
import { lazyPart } from '../../runtime/lazy-part';
import type { FieldForm } from './field-form';

const FieldInputs = lazyPart(async () => (await import('./field-inputs')).FieldInputs);

interface FormFieldsProps<Values> {
  /** The key of the form's values that holds them, which is also the request's. */
  name?: string;
  /** It follows the form's other values, such as its tags. */
  formFor: (values: Values) => FieldForm;
}

function Following<Values>({ name = 'fields', formFor }: FormFieldsProps<Values>): ReactNode {
  return (
    <Suspense>
      <FieldInputs name={name} form={formFor(useFormValues<Values>())} />
    </Suspense>
  );
}

/** The inputs of plugins' fields, inside a `Form`. */
export function FormFields<Values>(props: FormFieldsProps<Values>): ReactNode {
  const [hasFields, isHydrated] = [useHasFields(), useIsHydrated()];
  return hasFields && isHydrated && <Following {...props} />;
}
