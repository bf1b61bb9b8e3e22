import type { HttpRequest } from '@askloom/sdk/server';
import * as oidc from 'openid-client';
import type { OidcHost, Provider } from './providers';

const REMEMBERED_MS = 10 * 60_000;

const discovered = new Map<string, { config: oidc.Configuration; until: number }>();

/** Every request goes through the site, under its rules for private networks. */
function fetchThrough(host: OidcHost): oidc.CustomFetch {
  return async (url, { method, headers, body }) => {
    const form = body instanceof URLSearchParams ? body.toString() : undefined;
    const reply = await host.fetch({
      url,
      method: method as HttpRequest['method'],
      headers,
      body: form,
    });
    return new Response(reply.body || null, { status: reply.status, headers: reply.headers });
  };
}

/** The secret goes in the form, which more providers get right, unless this one says that it cannot. */
function authentication(secret = ''): oidc.ClientAuth {
  if (!secret.trim()) return oidc.None();
  return (server, ...rest) => {
    const takesForm = server.token_endpoint_auth_methods_supported?.includes('client_secret_post') ?? true;
    (takesForm ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret.trim())(server, ...rest);
  };
}

/** The library's own errors say neither where it asked nor what came back. */
async function discover(
  host: OidcHost,
  issuer: string,
  ask: (fetch: oidc.CustomFetch) => Promise<oidc.Configuration>,
): Promise<oidc.Configuration> {
  let outcome = `${issuer} was not asked`;
  try {
    return await ask(async (url, options) => {
      outcome = `${url} could not be reached`;
      const reply = await fetchThrough(host)(url, options);
      outcome = `${url} answered with the status ${reply.status}`;
      return reply;
    });
  } catch (error) {
    throw new Error(`Discovery failed. ${outcome}`, { cause: error });
  }
}

export async function configure({ server, settings }: Provider, host: OidcHost): Promise<oidc.Configuration> {
  const auth = authentication(settings.client_secret);
  const typed = typeof server === 'string' ? [server] : (Object.values(server) as string[]);
  const execute = typed.some((address) => address.startsWith('http:')) ? [oidc.allowInsecureRequests] : [];
  if (typeof server === 'string') {
    return discover(host, server, (fetch) =>
      oidc.discovery(new URL(server), settings.client_id, undefined, auth, { [oidc.customFetch]: fetch, execute }),
    );
  }

  const endpoints = { authorization_endpoint: server.authorization, token_endpoint: server.token };
  const config = new oidc.Configuration(
    { issuer: new URL(server.authorization).origin, ...endpoints },
    settings.client_id,
    undefined,
    auth,
  );
  config[oidc.customFetch] = fetchThrough(host);
  for (const relax of execute) relax(config);
  return config;
}

export async function clientFor(provider: Provider, host: OidcHost): Promise<oidc.Configuration> {
  const key = JSON.stringify(provider);
  const known = discovered.get(key);
  if (known && known.until > Date.now()) return known.config;
  const config = await configure(provider, host);
  discovered.set(key, { config, until: Date.now() + REMEMBERED_MS });
  return config;
}
