import { useUser } from '@askloom/sdk/ui';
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
 * that would be lost. Once the page is live, it starts afresh with those, as it does for another member.
 */
export function Interactive({ children }: { children: ReactNode }): ReactNode {
  const boot = useBoot();
  const user = useUser();
  const isHydrated = useIsHydrated();
  const given = useMemo(() => (isHydrated ? boot : { ...boot, storage: NO_STORAGE }), [boot, isHydrated]);
  return (
    <Contents key={`${isHydrated} ${user?.id}`} inert={!isHydrated}>
      <BootContext value={given}>{children}</BootContext>
    </Contents>
  );
}
