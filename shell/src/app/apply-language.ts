import type { Reply } from '@askloom/sdk/contract';
import { api } from '../runtime/api';
import type { Thunk } from '../runtime/store';
import { switchLanguage } from '../runtime/switch-language';

/** For a page that stays open while its language changes, as it may with a login. */
export function applyLanguage(language: string): Thunk<Promise<void>> {
  return async (dispatch, _getState, { i18n, transport }) => {
    const { data } = await transport('GET language/config', undefined, { token: '', language });
    const bundle = data as Reply<'GET language/config'>;
    if (!bundle) return;
    await switchLanguage(i18n, language, bundle.shell);
    // Replies hold text that the server has translated, such as the titles of plugins' pages.
    dispatch(api.util.invalidateTags(['Viewer', 'Plugins']));
  };
}
