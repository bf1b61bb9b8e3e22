import { Button, Dialog, Form, Row, SubmitButton, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { styled } from 'styled-components';

/** A list of suggestions may reach past its edge. */
const Roomy = styled(Dialog)`
  &:has([role='combobox']) {
    overflow: visible;
  }
`;

export const WideDialog = styled(Dialog)`
  inline-size: min(840px, 100vw - var(--space-5));
`;

interface FormDialogProps<Values> {
  title: string;
  /** The label of the button that sends it. */
  action: string;
  destructive?: boolean;
  /** Has room for the editor. */
  wide?: boolean;
  initial: Values;
  /** The dialog closes once this has succeeded, unless it gives `false`. */
  onSubmit: (values: Values) => unknown;
  onClose: () => void;
  children: ReactNode;
}

/** It is rendered outside the page, so that it can be opened from within another form. */
export function FormDialog<Values extends object>(props: FormDialogProps<Values>): ReactNode {
  const { title, action, destructive, wide, initial, onSubmit, onClose, children } = props;
  const t = useTranslate();
  const submit = async (values: Values): Promise<void> => {
    if ((await onSubmit(values)) !== false) onClose();
  };
  const Frame = wide ? WideDialog : Roomy;
  return createPortal(
    <Frame title={title} onClose={onClose}>
      <Form initial={initial} onSubmit={submit}>
        {children}
        <Row>
          <Button onClick={onClose}>{t('kit.cancel')}</Button>
          <SubmitButton variant={destructive ? 'danger' : 'primary'}>{action}</SubmitButton>
        </Row>
      </Form>
    </Frame>,
    document.body,
  );
}
