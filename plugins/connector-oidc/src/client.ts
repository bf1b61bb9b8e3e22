import { type HttpReply, type HttpRequest, sendWithRetries } from '@askloom/sdk/server';
import * as oidc from 'openid-client';
import type { OidcHost, Provider } from './providers';

const REMEMBERED_MS = 10 * 60_000;

/** Within the time that the site gives a login to begin. */
const TIMEOUT_MS = 7000;

const discovered = new Map<string, { config: oidc.Configuration; until: number }>();

/** Every request goes through the site, under its rules for private networks. A code works once, so only a GET is repeated. */
export function askProvider(host: OidcHost, request: HttpRequest): Promise<HttpReply> {
  const send = (timeoutMs: number): Promise<HttpReply> => host.fetch({ ...request, timeoutMs });
  return request.method === 'GET' ? sendWithRetries(send, TIMEOUT_MS) : send(TIMEOUT_MS);
}

/** GitHub and others refuse a token with the status 200, where the library looks for no error. */
async function withTrueStatus(response: Response): Promise<Response> {
  const said = (await response
    .clone()
    .json()
    .catch(() => null)) as { error?: unknown } | null;
  return response.ok && said?.error ? Response.json(said, { status: 400 }) : response;
}

function fetchThrough(host: OidcHost): oidc.CustomFetch {
  return async (url, { method, headers, body }) => {
    const form = body instanceof URLSearchParams ? body.toString() : undefined;
    const reply = await askProvider(host, { url, method: method as HttpRequest['method'], headers, body: form });
    const response = new Response(reply.body || null, { status: reply.status, headers: reply.headers });
    return method === 'POST' ? withTrueStatus(response) : response;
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

/** The issuer's own spelling, if discovery failed only for a last slash. Both spellings share one discovery document. */
function respelled(typed: string, error: unknown): string | undefined {
  const issuer = (error as { cause?: { body?: { issuer?: unknown } } }).cause?.body?.issuer;
  const bare = (address: string): string => address.replace(/\/+$/, '');
  return typeof issuer === 'string' && issuer !== typed && bare(issuer) === bare(typed) ? issuer : undefined;
}

export async function configure({ server, settings }: Provider, host: OidcHost): Promise<oidc.Configuration> {
  const auth = authentication(settings.client_secret);
  const typed = typeof server === 'string' ? [server] : (Object.values(server) as string[]);
  const execute = typed.some((address) => address.startsWith('http:')) ? [oidc.allowInsecureRequests] : [];
  if (typeof server === 'string') {
    return discover(host, server, (fetch) => {
      const ask = (issuer: string): Promise<oidc.Configuration> =>
        oidc.discovery(new URL(issuer), settings.client_id, undefined, auth, { [oidc.customFetch]: fetch, execute });
      return ask(server).catch((error: unknown) => {
        const issuer = respelled(server, error);
        if (!issuer) throw error;
        return ask(issuer);
      });
    });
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
