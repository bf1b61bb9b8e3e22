import type { ReactNode } from 'react';
import { I18nextProvider } from 'react-i18next';
import { BootContext, type Boot } from '../runtime/boot';

/** What the browser and the server both put around the root. */
export function App({ boot, children }: { boot: Boot; children: ReactNode }): ReactNode {
  return (
    <BootContext value={boot}>
      <I18nextProvider i18n={boot.i18n}>{children}</I18nextProvider>
    </BootContext>
  );
}
