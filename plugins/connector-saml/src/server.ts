import { definePlugin, raw, refuse } from '@askloom/sdk/server';
import { type Asked, verifiedAssertion } from './assertion';
import { checkSettings, testSettings } from './check';
import { currentMetadata, withCurrentMetadata } from './current-metadata';
import { readIdentity } from './identity';
import { logOut } from './logout';
import { hasMetadata, type Provider, providerCalled, type SamlHost } from './providers';
import { clientFor, describe, newRequestId, serviceProviderFor } from './service-provider';
import type { Settings } from './settings';

const NAME = /^[a-z0-9][a-z0-9_-]{0,39}$/;

function requireProvider({ settings }: SamlHost, name: string): Provider {
  const provider = providerCalled(settings, name);
  if (!provider) throw new Error(`There is no provider called ${name}`);
  return provider;
}

export default definePlugin<{ settings: Settings }>({
  checkSettings,

  routes: {
    async 'GET metadata/:provider'({ params: { provider: name = '' } }, host) {
      if (!NAME.test(name)) return refuse(404, 'no_provider');
      const headers = {
        'Content-Type': 'application/samlmetadata+xml',
        'Content-Disposition': `inline; filename="${name}.xml"`,
      };
      return raw(describe(await serviceProviderFor(name, host)), { headers });
    },
    'GET logout/:provider': logOut,
    'POST logout/:provider': logOut,
    'POST test': ({ language }, host) => testSettings(host, language),
  },

  connector: {
    providers: ({ settings }) =>
      settings.providers
        .filter(hasMetadata)
        .map(({ name, label }) => ({ name, label: label?.trim() || name, stateField: 'RelayState' })),

    async begin({ provider: name, state, maxAgeSeconds }, host) {
      const provider = requireProvider(host, name);
      const asked: Asked = { requestId: newRequestId() };
      // SAML cannot name an age, so any limit has the provider ask again.
      const forceAuthn = maxAgeSeconds !== undefined;
      if (forceAuthn && !provider.accepts_old_logins) asked.earliestLogin = Date.now() - maxAgeSeconds * 1000;
      const [site, metadata] = await Promise.all([serviceProviderFor(name, host), currentMetadata(provider, host)]);
      const client = clientFor(site, metadata, { forceAuthn, generateUniqueId: () => asked.requestId });
      return { url: await client.getAuthorizeUrlAsync(state, {}), secret: JSON.stringify(asked) };
    },

    async finish({ provider: name, secret, query: { SAMLResponse: response = '' } }, host) {
      const provider = requireProvider(host, name);
      const site = await serviceProviderFor(name, host);
      try {
        const assertion = await withCurrentMetadata(provider, host, (metadata) =>
          verifiedAssertion(site, metadata, response, JSON.parse(secret) as Asked),
        );
        const { identity, warning } = readIdentity(provider, assertion);
        if (warning) host.log.warn(`${name}: ${warning}`);
        return identity;
      } catch (error) {
        // Anyone can come back with a response of their own making, so this is no failure of the plugin.
        host.log.warn(`A login through ${name} was refused: ${(error as Error).message}`);
        return null;
      }
    },
  },
});
