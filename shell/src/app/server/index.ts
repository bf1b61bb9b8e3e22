// The server's entry.
import type { EntryScripts, ShellServer } from '@askloom/sdk/contract';
import english from '../../locales/en_US.json';
import { wizardDocument } from './document';
import { renderPage } from './render-page';

export function createShellServer(scripts: EntryScripts): ShellServer {
  return {
    english,
    renderPage: (request) => renderPage(request, scripts.app),
    renderWizard: (nonce) => wizardDocument(nonce, scripts.wizard),
  };
}
