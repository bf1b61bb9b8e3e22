import { useSyncExternalStore } from 'react';

const SYSTEM_IS_DARK = '(prefers-color-scheme: dark)';

function subscribe(onChange: () => void): () => void {
  const system = matchMedia(SYSTEM_IS_DARK);
  const observer = new MutationObserver(onChange);
  system.addEventListener('change', onChange);
  observer.observe(document.documentElement, { attributeFilter: ['data-scheme'] });
  return () => {
    system.removeEventListener('change', onChange);
    observer.disconnect();
  };
}

/** By the computed style, since a theme may fix the scheme as well as a member or the site can. */
function isDark(): boolean {
  const schemes = getComputedStyle(document.documentElement).colorScheme.split(' ');
  return schemes.includes('dark') && (!schemes.includes('light') || matchMedia(SYSTEM_IS_DARK).matches);
}

export function useIsDark(): boolean {
  return useSyncExternalStore(subscribe, isDark);
}
