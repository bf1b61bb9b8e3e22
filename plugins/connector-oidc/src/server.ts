import { definePlugin, type RouteRequest, type UserCenter } from '@askloom/sdk/server';
import { checkSettings, mistakesIn, testSettings } from './check';
import { arrive, depart, OldLogin } from './exchange';
import { explain } from './explain';
import { centerProfileOf, identityOf, withholdsGroups } from './identity';
import { logOut } from './logout';
import { isCenter, providersIn, type OidcHost, type Provider } from './providers';
import type { Settings } from './settings';

/** How OAuth 2, and GitHub, say that a code is no good. */
const BAD_CODE = ['invalid_grant', 'bad_verification_code'];

function userCenterOf(settings: Settings): UserCenter {
  return {
    url: settings.center_url,
    keepsLocalAccounts: settings.keeps_local_accounts,
    requiresEmail: settings.requires_email,
    ownsRole: settings.owns_role,
    ownsStatus: settings.owns_status,
    ownsReputation: settings.reputation_field.trim() !== '',
    profileSettingsUrl: settings.profile_settings_url,
    accountSettingsUrl: settings.account_settings_url,
    links: settings.menu_links,
  };
}

/** Names the provider in a failure, which is what the admin sees on the plugin's page. */
async function withProvider<Result>(
  name: string,
  host: OidcHost,
  work: (provider: Provider) => Promise<Result>,
): Promise<Result> {
  const provider = providersIn(host.settings).find((one) => one.name === name);
  if (!provider) throw new Error(`There is no provider called ${name}`);
  try {
    return await work(provider);
  } catch (error) {
    throw new Error(`${provider.label}: ${explain(error)}`, { cause: error });
  }
}

export default definePlugin<{ settings: Settings }>({
  checkSettings,

  routes: {
    'POST test': async ({ language }, host) => testSettings(host, await host.translator(language)),
    'POST logout/:provider': ({ params, input }: RouteRequest<{ logout_token?: unknown }>, host) =>
      logOut(params.provider ?? '', input.logout_token, host),
  },

  connector: {
    async providers(host) {
      const { settings, log } = host;
      for (const mistake of mistakesIn(settings, await host.translator('en_US'))) log.warn(mistake);
      return providersIn(settings).map(({ name, label }) => ({
        name,
        label,
        userCenter: isCenter(settings, name) ? userCenterOf(settings) : undefined,
      }));
    },

    begin(start, host) {
      const { sign_up_url: url } = host.settings;
      if (start.intent === 'sign-up' && url) return { url };
      return withProvider(start.provider, host, (provider) => depart(provider, start, host));
    },

    async finish(returned, host) {
      const { error, error_description: detail = '', code } = returned.query;
      // Usually the person has cancelled, which is no failure of the plugin.
      if (error || !code || !returned.secret) {
        host.log.info(`${returned.provider} refused a login: ${`${error ?? 'no code'} ${detail}`.slice(0, 300)}`);
        return null;
      }
      return withProvider(returned.provider, host, async (provider) => {
        const claims = await arrive(provider, returned, host).catch((failure: unknown) => {
          // Anyone can come back with a code of their own making.
          if (!(failure instanceof OldLogin || BAD_CODE.includes((failure as { error?: string }).error ?? '')))
            throw failure;
          host.log.info(`${provider.name} refused a login: ${explain(failure)}`);
        });
        if (!claims) return null;
        const identity = identityOf(provider, claims);
        if (withholdsGroups(provider, claims))
          host.log.warn(
            `${provider.name} left out the groups of ${identity.email ?? identity.externalId}, so their role and groups stay as they were. ` +
              'Entra does so past 200 groups: have it send only the groups assigned to the application, or use app roles.',
          );
        const more = isCenter(host.settings, provider.name) && centerProfileOf(host.settings, provider, claims);
        return { ...identity, ...more };
      });
    },
  },
});
