import type { Reply, SignedInUser } from '@askloom/sdk/contract';
import {
  Alert,
  Button,
  Dialog,
  Form,
  isFailure,
  Muted,
  Skeleton,
  Stack,
  SubmitButton,
  TextField,
} from '@askloom/sdk/ui';
import { useLogIn, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useState } from 'react';
import { useAppSelector } from '../../runtime/store';
import { AddAppForm, type Added, AddPasskeyForm, type AppSecret } from './add-factor-forms';
import { factorsApi } from './factors-api';
import { PasskeyButton } from './passkey-button';
import { RecoveryCodes } from './recovery-codes';

interface ShowFactorProps {
  ticket: string;
  pending: Reply<'POST user/login/pending'>;
  onLogin: (login: SignedInUser) => Promise<void>;
}

function ShowFactor({ ticket, pending, onLogin }: ShowFactorProps): ReactNode {
  const t = useTranslate();
  const { contact_email: contact } = useSiteInfo().general;
  const [send] = factorsApi.useSendCodeMutation();
  const [hasLost, setHasLost] = useState(!pending.has_app && !pending.has_passkey);
  return (
    <Stack>
      {pending.has_passkey && <PasskeyButton ticket={ticket} onLogin={onLogin} />}
      {(pending.has_app || hasLost) && (
        <Form
          key={String(hasLost)}
          initial={{ code: '' }}
          onSubmit={async ({ code }) => onLogin(await send({ ticket, code }).unwrap())}
        >
          <TextField
            name="code"
            label={t(hasLost ? 'second_factor.recovery.code' : 'second_factor.app.code')}
            help={hasLost ? t('second_factor.recovery.lost_too', { contact }) : undefined}
            autoComplete="one-time-code"
            inputMode={hasLost ? 'text' : 'numeric'}
            required
            autoFocus
          />
          <SubmitButton wide>{t('second_factor.continue')}</SubmitButton>
        </Form>
      )}
      {(pending.has_app || !hasLost) && (
        <Button variant="plain" wide onClick={() => setHasLost(!hasLost)}>
          {t(hasLost ? 'second_factor.app.use' : 'second_factor.recovery.use')}
        </Button>
      )}
    </Stack>
  );
}

function AddFirstFactor({ ticket, onAdded }: { ticket: string; onAdded: (added: Added) => void }): ReactNode {
  const t = useTranslate();
  const { passkeys } = useSiteInfo();
  const [newSecret] = factorsApi.useNewAppSecretMutation();
  const [choice, setChoice] = useState<AppSecret | 'passkey'>();
  const adding = { ticket, onAdded, onCancel: () => setChoice(undefined) };
  if (choice) return choice === 'passkey' ? <AddPasskeyForm {...adding} /> : <AddAppForm {...choice} {...adding} />;
  return (
    <Form initial={{}} onSubmit={async () => setChoice(await newSecret({ ticket }).unwrap())}>
      <p>{t('second_factor.must_add')}</p>
      <SubmitButton wide autoFocus>
        {t('second_factor.app.add')}
      </SubmitButton>
      {passkeys !== 'unavailable' && (
        <>
          <Button wide onClick={() => setChoice('passkey')}>
            {t('second_factor.passkey.add')}
          </Button>
          <Muted>{t('second_factor.passkey.about')}</Muted>
        </>
      )}
    </Form>
  );
}

export interface SecondStepProps {
  ticket: string;
  /** Called once the member is logged in, or with what to tell them if they give up or take too long. */
  onDone: (outcome: SignedInUser | string) => void;
}

/** Finishes a login that waits for a second factor, however that login began. */
export function SecondStepDialog({ ticket, onDone }: SecondStepProps): ReactNode {
  const t = useTranslate();
  const logIn = useLogIn();
  const { data: pending, error } = factorsApi.usePendingLoginQuery({ ticket });
  const [added, setAdded] = useState<Added>();
  const finish = async (login?: SignedInUser | null): Promise<void> => {
    if (login) await logIn(login);
    onDone(login ?? t('second_factor.unfinished'));
  };
  const close = (): void => void finish(added?.login);

  // Any of the forms here may be the one to learn of it, and the way to start again is behind the dialog.
  const lapse = useAppSelector(({ api }) => {
    const errors: unknown[] = [error, ...Object.values(api.mutations).map((write) => write?.error)];
    return errors.filter(isFailure).find(({ reason }) => reason === 'error.login.lapsed')?.msg;
  });
  useEffect(() => void (lapse && onDone(lapse)), [lapse, onDone]);

  const content = (): ReactNode => {
    if (added) return <RecoveryCodes codes={added.recovery_codes} onSaved={close} />;
    if (isFailure(error)) return <Alert tone="danger">{error.msg}</Alert>;
    if (!pending) return <Skeleton rows={1} />;
    if (pending.must_add) return <AddFirstFactor ticket={ticket} onAdded={setAdded} />;
    return <ShowFactor ticket={ticket} pending={pending} onLogin={finish} />;
  };
  return (
    <Dialog title={t(added ? 'second_factor.recovery.title' : 'second_factor.step')} onClose={close}>
      {content()}
    </Dialog>
  );
}
