// The entry of the installation wizard, which runs before there is a site.
import { createRoot } from 'react-dom/client';
import { I18nextProvider } from 'react-i18next';
import { Wizard } from '../pages/install/wizard';
import { ROOT_ID } from '../runtime/boot';
import { completeEnglish } from '../runtime/english';
import { createI18n } from '../runtime/i18n';

const root = document.getElementById(ROOT_ID);
void completeEnglish().then(() => {
  if (root)
    createRoot(root).render(
      <I18nextProvider i18n={createI18n()}>
        <Wizard />
      </I18nextProvider>,
    );
});
