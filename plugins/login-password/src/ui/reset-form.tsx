import {
  Alert,
  Form,
  isFailure,
  Link,
  Skeleton,
  SubmitButton,
  useAddress,
  useCall,
  useTranslate,
} from '@askloom/sdk/ui';
import { useEffect, useState, type ReactNode } from 'react';
import { NewPasswordFields } from './new-password-fields';

const isExpiry = (error: unknown): boolean => isFailure(error) && error.reason === 'error.email.verify_url_expired';

export function ResetForm(): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const code = useAddress().query.get('code')?.slice(0, 500) || '-';
  const [state, setState] = useState<'checking' | 'ready' | 'done' | 'expired'>('checking');

  // If the link cannot be checked, saving will tell.
  useEffect(() => {
    call('POST user/password/replacement/check', { code }, { quiet: true }).then(
      () => setState('ready'),
      (error) => setState(isExpiry(error) ? 'expired' : 'ready'),
    );
  }, [call, code]);

  if (state === 'checking') return <Skeleton rows={1} />;
  if (state === 'done') {
    return (
      <Alert tone="success">
        {t('reset.done')} <Link to="/users/login">{t('login.submit')}</Link>
      </Alert>
    );
  }
  if (state === 'expired') {
    return (
      <Alert tone="danger">
        {t('reset.expired')} <Link to="/users/account-recovery">{t('reset.again')}</Link>
      </Alert>
    );
  }

  const save = async ({ pass }: { pass: string }): Promise<void> => {
    try {
      await call('POST user/password/replacement', { code, pass }, { quiet: true });
      setState('done');
    } catch (error) {
      if (!isExpiry(error)) throw error;
      setState('expired');
    }
  };
  return (
    <Form initial={{ pass: '', again: '' }} onSubmit={save}>
      <p>{t('reset.warning')}</p>
      <NewPasswordFields label={t('reset.password')} repeatLabel={t('reset.repeat')} autoFocus />
      <SubmitButton wide>{t('reset.submit')}</SubmitButton>
    </Form>
  );
}
