import type { CaptchaAction } from '@askloom/sdk/contract';
import { useNotices, useTranslate } from '@askloom/sdk/ui';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import type { CaptchaSolution } from '../../api/api';
import { useBoot } from '../../app/boot';
import { withEnglish } from '../../app/english';
import type { CaptchaRequest } from './captcha-dialog';

const CaptchaDialog = lazy(async () => ({ default: (await withEnglish(import('./captcha-dialog'))).CaptchaDialog }));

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

  // A page repeats by itself a read that its loader failed at, which would reopen a dialog that was just closed.
  const declined = useRef<CaptchaAction>(undefined);
  useEffect(() => {
    const forget = (): void => void (declined.current = undefined);
    for (const name of USER_EVENTS) addEventListener(name, forget, true);
    return () => USER_EVENTS.forEach((name) => removeEventListener(name, forget, true));
  }, []);

  useEffect(() => {
    let count = 0;
    connect({
      solveCaptcha: (action, again) =>
        new Promise((resolve) => {
          if (action === declined.current) return resolve(undefined);
          setWaiting((earlier) => [...earlier, { id: (count += 1), action, again, resolve }]);
        }),
    });
  }, [connect]);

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
