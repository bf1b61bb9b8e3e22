import type { PluginPage as Page } from '@askloom/sdk/contract';
import { useSiteInfo, useUser } from '@askloom/sdk/ui';
import * as guards from '../runtime/guards';
import { PATHS } from '../runtime/paths';

/** Returns where a page sends this viewer instead, if anywhere. */
export function usePageRedirect(): (page: Page) => string | undefined {
  const navigation = { user: useUser(), login: useSiteInfo().login, path: '', returnTo: PATHS.home };
  return ({ access }) => access && guards[access](navigation);
}
