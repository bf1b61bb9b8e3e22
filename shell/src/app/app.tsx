import type { ReactNode } from 'react';
import { BootContext, type Boot } from '../runtime/boot';

/** What the browser and the server both put around the root. */
export function App({ boot, children }: { boot: Boot; children: ReactNode }): ReactNode {
  return <BootContext value={boot}>{children}</BootContext>;
}
