import { useCallback, useSyncExternalStore } from 'react';
import { useBoot } from './boot';

/** The language on show. react-i18next has a hook for this too, but it would add much to a first visit. */
export function useLanguage(): string {
  const { i18n } = useBoot();
  const watch = useCallback(
    (onChange: () => void) => {
      i18n.on('languageChanged', onChange);
      return () => i18n.off('languageChanged', onChange);
    },
    [i18n],
  );
  const current = (): string => i18n.language;
  return useSyncExternalStore(watch, current, current);
}
