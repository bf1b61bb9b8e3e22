import { useEffect, useEffectEvent } from 'react';
import { useAppSelector } from '../../runtime/store';

/** Runs once for a page whose purpose is an action, after any stored login has been restored. */
export function useOnOpen(act: () => Promise<void>): void {
  const ready = useAppSelector(({ session }) => session.ready);
  const onOpen = useEffectEvent(act);
  useEffect(() => {
    if (ready) void onOpen();
  }, [ready]);
}
