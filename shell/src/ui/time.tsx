import { formatDate, formatSince, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { createContext, useContext, useEffect, useMemo, useState, type ReactNode } from 'react';
import { useBoot } from '../runtime/boot';
import { useIsHydrated } from '../runtime/hydration';

const TICK_MS = 30_000;

const ClockContext = createContext({ now: 0, locale: 'en-US', isHydrated: false });

/** Starts from the server's time and counts on from there, so a wrong clock in the browser does not matter. */
export function ClockProvider({ locale, children }: { locale: string; children: ReactNode }): ReactNode {
  const { renderedAt } = useBoot();
  const isHydrated = useIsHydrated();
  const [now, setNow] = useState(renderedAt);

  useEffect(() => {
    const offset = renderedAt - Date.now();
    const timer = setInterval(() => setNow(Date.now() + offset), TICK_MS);
    return () => clearInterval(timer);
  }, [renderedAt]);
  return (
    <ClockContext value={useMemo(() => ({ now, locale, isHydrated }), [now, locale, isHydrated])}>
      {children}
    </ClockContext>
  );
}

export function useLocale(): string {
  return useContext(ClockContext).locale;
}

/** Recent times read as "5 minutes ago", older ones as a date in the site's zone. The costly tooltip is left to the browser. */
export function Time({ at }: { at: number }): ReactNode {
  const { now, locale, isHydrated } = useContext(ClockContext);
  const zone = useSiteInfo().interface.time_zone;
  const since = formatSince(now / 1000 - at, useTranslate());
  // The server and the browser may space a date differently.
  return (
    <time
      dateTime={new Date(at * 1000).toISOString()}
      title={isHydrated ? formatDate(at, locale, zone, true) : undefined}
      suppressHydrationWarning
    >
      {since ?? formatDate(at, locale, zone)}
    </time>
  );
}
