import type { CaptchaAction } from '@askloom/sdk/contract';
import { useNotices, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import type { CaptchaSolution } from '../../runtime/api';
import { useBoot } from '../../runtime/boot';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';
import type { CaptchaDialog as Dialog, CaptchaRequest } from './captcha-dialog';

const loadDialog = async (): Promise<typeof Dialog> =>
  (await withEnglish(import(/* webpackChunkName: "captcha" */ './captcha-dialog'))).CaptchaDialog;
const CaptchaDialog = lazyPart(loadDialog);

const USER_EVENTS = ['click', 'keydown', 'submit'];

/** These have no form that would show the refusal. */
const WITHOUT_FORM: CaptchaAction[] = ['vote', 'delete', 'invitation_answer'];

interface Waiting extends CaptchaRequest {
  id: number;
  resolve: (solution?: CaptchaSolution) => void;
}

/** Opens the dialog for each call that the server wants a captcha for, one at a time. */
export function CaptchaHost(): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const { connect } = useBoot();
  const [waiting, setWaiting] = useState<Waiting[]>([]);
  const count = useRef(0);

  // A page repeats by itself a read that its loader failed at, which would reopen a dialog that was just closed.
  const declined = useRef<CaptchaAction>(undefined);
  useEffect(() => {
    const forget = (): void => void (declined.current = undefined);
    for (const name of USER_EVENTS) addEventListener(name, forget, true);
    return () => USER_EVENTS.forEach((name) => removeEventListener(name, forget, true));
  }, []);

  useEffect(() => {
    connect({
      solveCaptcha: (action, again) =>
        new Promise((resolve) => {
          if (action === declined.current) return resolve(undefined);
          // A form is waiting for the call, so it hears at once if the dialog cannot come.
          loadDialog().then(
            () => setWaiting((earlier) => [...earlier, { id: (count.current += 1), action, again, resolve }]),
            () => {
              toast(t('errors.no_reply'), 'danger');
              resolve(undefined);
            },
          );
        }),
    });
  }, [connect, t, toast]);

  const [first] = waiting;
  if (!first) return null;
  const finish = (solution?: CaptchaSolution): void => {
    if (!solution) declined.current = first.action;
    if (!solution && WITHOUT_FORM.includes(first.action)) toast(t('captcha.declined'), 'info');
    first.resolve(solution);
    setWaiting((all) => all.filter((entry) => entry !== first));
  };
  return (
    <Suspense>
      <CaptchaDialog key={first.id} action={first.action} again={first.again} onDone={finish} />
    </Suspense>
  );
}
