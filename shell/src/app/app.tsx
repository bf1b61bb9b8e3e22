import type { ReactNode } from 'react';
import { I18nextProvider } from 'react-i18next';
import { Provider } from 'react-redux';
import { BootContext, type Boot } from '../runtime/boot';
import type { AppStore } from '../runtime/store';

/** What the browser and the server both put around the router. */
export function App({ store, boot, children }: { store: AppStore; boot: Boot; children: ReactNode }): ReactNode {
  return (
    <BootContext value={boot}>
      <Provider store={store}>
        <I18nextProvider i18n={boot.i18n}>{children}</I18nextProvider>
      </Provider>
    </BootContext>
  );
}
