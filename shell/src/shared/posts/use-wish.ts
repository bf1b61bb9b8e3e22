import { useRef, useState } from 'react';
import { useMemberCheck } from './use-member';

/**
 * A member's choice, such as a vote, shown at once. If the server refuses it, the refusal is shown and
 * this falls back to what the server last said.
 */
export function useWish<Value>(
  actual: Value,
  send: (wanted: Value, before: Value) => Promise<{ error?: unknown }>,
): [shown: Value, wish: (wanted: Value) => void] {
  const isMember = useMemberCheck();
  // Quick clicks go out one after another, so that they arrive in the order they were made.
  const lastSent = useRef<Promise<unknown>>(Promise.resolve());
  const [wished, setWished] = useState<Value>();
  if (wished !== undefined && wished === actual) setWished(undefined);
  const shown = wished ?? actual;

  const wish = (wanted: Value): void => {
    if (!isMember()) return;
    setWished(wanted);
    lastSent.current = lastSent.current.then(async () => {
      if ((await send(wanted, shown)).error) setWished(undefined);
    });
  };
  return [shown, wish];
}
