import { type ReactNode, useMemo, useSyncExternalStore } from 'react';
import { styled } from 'styled-components';
import { BootContext, useBoot } from './boot';
import { NO_STORAGE } from './storage';

const neverChanges = () => (): void => undefined;

/** False on the server, and while the browser takes over what the server rendered. */
export function useIsHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}

const Contents = styled.div`
  display: contents;
`;

/**
 * For a form. The server draws it without the drafts and choices that a browser has stored, and it takes no input
 * that would be lost. Once the page is live, it starts afresh with those.
 */
export function Interactive({ children }: { children: ReactNode }): ReactNode {
  const boot = useBoot();
  const isHydrated = useIsHydrated();
  const given = useMemo(() => (isHydrated ? boot : { ...boot, storage: NO_STORAGE }), [boot, isHydrated]);
  return (
    <Contents key={String(isHydrated)} inert={!isHydrated}>
      <BootContext value={given}>{children}</BootContext>
    </Contents>
  );
}
