import { createContext, useCallback, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import type { Tone } from './alert';
import { Button } from './button';
import { Dialog } from './dialog';
import { useEnvironment, useProvided } from './environment';
import { Row, Stack } from './layout';
import { ToastView, type Toast } from './toasts';

interface Question {
  title: string;
  message: ReactNode;
  /** The label of the button that agrees. Without one, the dialog can only be closed. */
  action?: string;
  destructive?: boolean;
  /** Agreeing is the usual answer, so the focus starts on that button. */
  expected?: boolean;
}

export interface Notices {
  /** Shows a short message for five seconds, in place of the one before. With a link, it stays until it is closed. */
  toast: (message: string, tone?: Tone, link?: Toast['link']) => void;
  /** Opens a dialog, and resolves with whether its action was chosen. */
  ask: (question: Question) => Promise<boolean>;
}

const NoticesContext = createContext<Notices | undefined>(undefined);

export function useNotices(): Notices {
  return useProvided(NoticesContext);
}

function QuestionDialog({
  question,
  onAnswer,
}: {
  question: Question;
  onAnswer: (agreed: boolean) => void;
}): ReactNode {
  const { t } = useEnvironment();
  const { title, message, action, destructive, expected } = question;
  const agree = useRef<HTMLButtonElement>(null);
  useEffect(() => void (expected && agree.current?.focus()), [expected]);
  return (
    <Dialog title={title} onClose={() => onAnswer(false)}>
      <Stack $gap={5}>
        <div>{message}</div>
        <Row>
          <Button onClick={() => onAnswer(false)}>{t(action ? 'kit.cancel' : 'kit.close')}</Button>
          {action && (
            <Button ref={agree} variant={destructive ? 'danger' : 'primary'} onClick={() => onAnswer(true)}>
              {action}
            </Button>
          )}
        </Row>
      </Stack>
    </Dialog>
  );
}

export function NoticesProvider({ children }: { children: ReactNode }): ReactNode {
  const [toast, setToast] = useState<Toast>();
  const [waiting, setWaiting] = useState<{ question: Question; resolve: (agreed: boolean) => void }[]>([]);
  const dismiss = useCallback(() => setToast(undefined), []);

  const notices = useMemo<Notices>(
    () => ({
      toast: (message, tone = 'success', link) => setToast({ message, tone, link }),
      ask: (question) => new Promise((resolve) => setWaiting((earlier) => [...earlier, { question, resolve }])),
    }),
    [],
  );

  const [first] = waiting;
  const answer = (agreed: boolean): void => {
    first?.resolve(agreed);
    setWaiting((all) => all.filter((entry) => entry !== first));
  };
  return (
    <NoticesContext value={notices}>
      {children}
      {first && <QuestionDialog question={first.question} onAnswer={answer} />}
      <div aria-live="polite">{toast && <ToastView toast={toast} onDone={dismiss} />}</div>
    </NoticesContext>
  );
}
