import { type CallName, type Input, ROLE_IDS } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import { type Interceptor, normalizeSiteUrl } from '../../../kernel/http';
import type { Site } from '../../1-base/site';

type Rules = { [Name in CallName]?: (site: Site, input: Input<Name>) => boolean };

/** Whoever sets up a way of logging in decides who it vouches for. */
const isAboutLogins = ({ plugins }: Site, input: { plugin_slug_name: string }): boolean =>
  plugins.stateOf(input.plugin_slug_name)?.plugin.types.includes('connector') ?? false;

/** Calls that a script may make, but for the input that would lead to an admin's login, which no scope bounds. */
const LEADS_TO_A_LOGIN: Rules = {
  'PUT admin/user/role': (_site, input) => input.role_id === ROLE_IDS.admin,
  // The link that resets a password is built from it.
  'PUT admin/siteinfo/general': ({ settings }, { site_url: url }) =>
    url !== undefined && normalizeSiteUrl(url) !== settings.current.general.site_url,
  'PUT admin/plugin/config': isAboutLogins,
  'PUT admin/plugin/status': isAboutLogins,
};

/** The calls that no token may make, whatever their input, are refused earlier, by `ensureInScope`. */
export function tokenRules(site: Site): Interceptor {
  return (name, { viewer, input }, proceed) => {
    if (viewer?.scope && LEADS_TO_A_LOGIN[name as CallName]?.(site, input as never))
      throw new Refusal('error.token.needs_login');
    return proceed();
  };
}
