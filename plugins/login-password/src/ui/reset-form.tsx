import { LIMITS } from '@askloom/sdk/contract';
import {
  Alert,
  Form,
  isFailure,
  Link,
  SubmitButton,
  TextField,
  useAddress,
  useCall,
  useTranslate,
} from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';

export function ResetForm(): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const code = useAddress().query.get('code');
  const [outcome, setOutcome] = useState<'done' | 'expired'>();

  if (outcome === 'done') {
    return (
      <Alert tone="success">
        {t('reset.done')} <Link to="/users/login">{t('login.submit')}</Link>
      </Alert>
    );
  }
  if (!code || outcome === 'expired') {
    return (
      <Alert tone="danger">
        {t('reset.expired')} <Link to="/users/account-recovery">{t('reset.again')}</Link>
      </Alert>
    );
  }

  const save = async ({ pass }: { pass: string }): Promise<void> => {
    try {
      await call('POST user/password/replacement', { code, pass }, { quiet: true });
      setOutcome('done');
    } catch (error) {
      if (!isFailure(error) || error.reason !== 'error.email.verify_url_expired') throw error;
      setOutcome('expired');
    }
  };
  const password = { type: 'password', autoComplete: 'new-password', required: true } as const;
  return (
    <Form initial={{ pass: '', again: '' }} onSubmit={save}>
      <TextField
        name="pass"
        label={t('reset.password')}
        help={t('password_help', LIMITS.password)}
        length={LIMITS.password}
        {...password}
        autoFocus
      />
      <TextField
        name="again"
        label={t('reset.repeat')}
        check={(again, { pass }) => (again === pass ? undefined : t('reset.mismatch'))}
        {...password}
      />
      <SubmitButton wide>{t('reset.submit')}</SubmitButton>
    </Form>
  );
}
