import { passwordLengthOf } from '@askloom/sdk/contract';
import { TextField, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

const SECRET = { type: 'password', autoComplete: 'new-password', required: true } as const;

/** The form's values `pass` and `again`. */
export function NewPasswordFields(props: { label: string; repeatLabel: string; autoFocus?: boolean }): ReactNode {
  const { label, repeatLabel, autoFocus } = props;
  const t = useTranslate();
  const length = passwordLengthOf(useSiteInfo().login);
  return (
    <>
      <TextField
        name="pass"
        label={label}
        help={t('password_help', { ...length })}
        length={length}
        autoFocus={autoFocus}
        {...SECRET}
      />
      <TextField
        name="again"
        label={repeatLabel}
        check={(again, { pass }) => (again === pass ? undefined : t('mismatch'))}
        {...SECRET}
      />
    </>
  );
}
