import { useRef, useState } from 'react';
import { useMemberCheck } from './use-member';

/**
 * A member's choice, such as a vote, shown at once. If the server refuses it, the refusal is shown and
 * this falls back to what the server last said.
 */
export function useOptimisticChoice<Value>(
  actual: Value,
  send: (wanted: Value, before: Value) => Promise<{ error?: unknown }>,
): [shown: Value, choose: (wanted: Value) => void] {
  const isMember = useMemberCheck();
  // Quick clicks go out one after another, so that they arrive in the order they were made.
  const lastSent = useRef<Promise<unknown>>(Promise.resolve());
  const [chosen, setChosen] = useState<Value>();
  if (chosen !== undefined && chosen === actual) setChosen(undefined);
  const shown = chosen ?? actual;

  const choose = (wanted: Value): void => {
    if (!isMember()) return;
    setChosen(wanted);
    lastSent.current = lastSent.current.then(async () => {
      if ((await send(wanted, shown)).error) setChosen(undefined);
    });
  };
  return [shown, choose];
}
