import { useIsHydrated } from '../runtime/hydration';

/** The options of a field that has this zone. The list is the browser's, which may differ from the server's. */
export function useTimeZones(): (current: string) => { value: string; label: string }[] {
  const isHydrated = useIsHydrated();
  return (current) =>
    [...new Set(['UTC', current, ...(isHydrated ? Intl.supportedValuesOf('timeZone') : [])])].map((zone) => ({
      value: zone,
      label: zone.replaceAll('_', ' '),
    }));
}
