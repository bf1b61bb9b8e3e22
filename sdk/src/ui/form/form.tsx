import { useEffect, useRef, useState, type ReactNode } from 'react';
import { FormProvider, useForm, useFormState, type DefaultValues, type FieldValues, type Path } from 'react-hook-form';
import { Alert } from '../alert';
import { Button, type ButtonProps } from '../button';
import { useEnvironment } from '../environment';
import { fieldErrorsOf, isFailure } from '../failure';
import { Stack } from '../layout';
import { ShownContext } from './field';

export interface FormControls<Values> {
  /** Puts these values in the fields. */
  reset: (values: Values) => void;
}

interface FormProps<Values> {
  initial: Values;
  /** May reject with a call's `Failure`, whose field errors then appear under the fields of the same names. */
  onSubmit: (values: Values, controls: FormControls<Values>) => Promise<unknown> | void;
  children: ReactNode;
}

/** Holds its fields' values, checks them, and shows what the server had against them. A failure clears nothing. */
export function Form<Values extends FieldValues>({ initial, onSubmit, children }: FormProps<Values>): ReactNode {
  const { t } = useEnvironment();
  const form = useForm<Values>({ defaultValues: initial as DefaultValues<Values> });
  const { errors, isSubmitting } = form.formState;
  const [shown] = useState<string[]>([]);

  // On a long form, the button that sent it is far below.
  const problem = useRef<HTMLDivElement>(null);
  useEffect(() => void problem.current?.scrollIntoView({ block: 'nearest' }), [errors.root]);

  const show = (error: unknown): void => {
    if (!isFailure(error)) {
      reportError(error);
      return form.setError('root', { message: t('kit.form.failed') });
    }
    const fieldErrors = fieldErrorsOf(error);
    for (const [index, { error_field: field, error_msg: message }] of fieldErrors.entries()) {
      form.setError(
        shown.includes(field) ? (field as Path<Values>) : 'root',
        { message },
        { shouldFocus: index === 0 },
      );
    }
    if (fieldErrors.length === 0 && !error.shown) form.setError('root', { message: error.msg });
  };

  const submit = form.handleSubmit(async (values) => {
    try {
      await onSubmit(values, { reset: (next) => form.reset(next) });
    } catch (error) {
      show(error);
    }
  });

  // With the method POST, a form that is sent before its script has loaded puts nothing in the address.
  return (
    <FormProvider {...form}>
      <Stack
        as="form"
        method="post"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          // React passes events up through portals, to a form that this one's dialog was opened from.
          event.stopPropagation();
          if (!isSubmitting) void submit(event);
        }}
      >
        {errors.root && (
          <div ref={problem}>
            <Alert tone="danger">{errors.root.message}</Alert>
          </div>
        )}
        <ShownContext value={shown}>{children}</ShownContext>
      </Stack>
    </FormProvider>
  );
}

/** Sends the form that it is in, and shows that it is working. */
export function SubmitButton(props: ButtonProps): ReactNode {
  const { isSubmitting } = useFormState();
  return <Button variant="primary" {...props} type="submit" busy={isSubmitting} />;
}
