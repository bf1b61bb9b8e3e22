import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import type { CaptchaSolution } from '../../api/api';
import { useBoot } from '../../app/boot';
import type { CaptchaRequest } from './captcha-dialog';

const CaptchaDialog = lazy(async () => ({ default: (await import('./captcha-dialog')).CaptchaDialog }));

interface Waiting extends CaptchaRequest {
  id: number;
  resolve: (solution?: CaptchaSolution) => void;
}

/** Opens the dialog for each call that the server wants a captcha for, one at a time. */
export function CaptchaHost(): ReactNode {
  const { connect } = useBoot();
  const [waiting, setWaiting] = useState<Waiting[]>([]);

  useEffect(() => {
    let count = 0;
    connect({
      solveCaptcha: (action, again) =>
        new Promise((resolve) => setWaiting((earlier) => [...earlier, { id: (count += 1), action, again, resolve }])),
    });
  }, [connect]);

  const [first] = waiting;
  if (!first) return null;
  const finish = (solution?: CaptchaSolution): void => {
    first.resolve(solution);
    setWaiting((all) => all.filter((entry) => entry !== first));
  };
  return (
    <Suspense>
      <CaptchaDialog key={first.id} action={first.action} again={first.again} onDone={finish} />
    </Suspense>
  );
}
