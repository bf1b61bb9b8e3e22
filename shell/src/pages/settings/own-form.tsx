import { Form, SubmitButton, useNotices, useTranslate, type FormControls } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { AskBeforeLeaving } from '../../runtime/ask-before-leaving';
import { refreshUser } from '../../runtime/log-in';
import { useAppDispatch } from '../../runtime/store';

interface OwnFormProps<Values> {
  initial: Values;
  save: (values: Values) => { unwrap(): Promise<unknown> };
  /** Takes the place of the toast that says it is saved, if it gives anything. */
  onSaved?: (values: Values) => Promise<void> | undefined;
  children: ReactNode;
}

/** A form for a member's own settings, which take effect as soon as they are saved. */
export function OwnForm<Values extends object>({ initial, save, onSaved, children }: OwnFormProps<Values>): ReactNode {
  const t = useTranslate();
  const dispatch = useAppDispatch();
  const { toast } = useNotices();
  const submit = async (values: Values, { reset }: FormControls<Values>): Promise<void> => {
    await save(values).unwrap();
    reset(values);
    const instead = onSaved?.(values);
    if (instead) return instead;
    await dispatch(refreshUser());
    toast(t('admin.saved'));
  };
  return (
    <Form initial={initial} onSubmit={submit}>
      <AskBeforeLeaving />
      {children}
      <SubmitButton>{t('admin.save')}</SubmitButton>
    </Form>
  );
}
