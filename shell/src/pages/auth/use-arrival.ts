import { useEffect, useEffectEvent } from 'react';
import { useAppSelector } from '../../runtime/store';

/** Runs once for a page whose purpose is an action, after any stored login has been restored. */
export function useArrival(act: () => Promise<void>): void {
  const ready = useAppSelector(({ session }) => session.ready);
  const onArrival = useEffectEvent(act);
  useEffect(() => {
    if (ready) void onArrival();
  }, [ready]);
}
