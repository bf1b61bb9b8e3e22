// The two lists of the settings, with the presets filled in, as one kind of thing.
import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

export type OidcHost = Host<{ settings: Settings }>;

type Listed = Settings['providers'][number];
type Plain = Settings['oauth_providers'][number];

/** Where in a provider's reply each fact is. */
type Fields = Record<'id' | 'name' | 'username' | 'email' | 'verified' | 'avatar', string>;

export interface Endpoints {
  authorization: string;
  token: string;
  user: string;
  /** GitHub says only here whether an address is verified. */
  emails?: string;
}

interface Protocol {
  /** An issuer to discover, or the endpoints of plain OAuth 2. */
  server: string | Endpoints;
  scope: string;
  fields: Fields;
}

export interface Provider extends Protocol {
  name: string;
  label: string;
  settings: (Listed | Plain) & { client_id: string };
}

const STANDARD_CLAIMS: Fields = {
  id: 'sub',
  name: 'name',
  username: 'preferred_username',
  email: 'email',
  verified: 'email_verified',
  avatar: 'picture',
};

const USUAL_FIELDS: Fields = { ...STANDARD_CLAIMS, id: 'id', username: 'username', avatar: 'avatar_url' };

function openId(issuer?: string, fields = STANDARD_CLAIMS): Protocol | undefined {
  // People paste the address of the discovery document as often as the issuer's.
  const server = issuer?.replace(/\/\.well-known\/openid-configuration\/?$/, '');
  return server ? { server, scope: 'openid profile email', fields } : undefined;
}

function gitHub(address = 'https://github.com'): Protocol {
  const { origin } = new URL(address);
  const api = origin === 'https://github.com' ? 'https://api.github.com' : `${origin}/api/v3`;
  return {
    server: {
      authorization: `${origin}/login/oauth/authorize`,
      token: `${origin}/login/oauth/access_token`,
      user: `${api}/user`,
      emails: `${api}/user/emails`,
    },
    scope: 'read:user user:email',
    fields: { ...USUAL_FIELDS, username: 'login' },
  };
}

/** Each gives undefined while something that it needs is missing. */
const PRESETS: Record<Listed['kind'], { label?: string; protocol: (entry: Listed) => Protocol | undefined }> = {
  oidc: { protocol: ({ address }) => openId(address) },
  github: { label: 'GitHub', protocol: ({ address }) => gitHub(address) },
  gitlab: { label: 'GitLab', protocol: ({ address = 'https://gitlab.com' }) => openId(address) },
  google: { label: 'Google', protocol: () => openId('https://accounts.google.com') },
  entra: {
    label: 'Microsoft',
    // Any tenant's admin can put any address in `email`, and the picture needs a token.
    protocol: ({ tenant }) =>
      openId(tenant && `https://login.microsoftonline.com/${tenant}/v2.0`, {
        ...STANDARD_CLAIMS,
        verified: '',
        avatar: '',
      }),
  },
};

function plainProtocol(entry: Plain): Protocol {
  const names = Object.keys(USUAL_FIELDS) as (keyof Fields)[];
  return {
    server: { authorization: entry.authorization_url, token: entry.token_url, user: entry.user_url },
    scope: '',
    fields: Object.fromEntries(
      names.map((name) => [name, entry[`${name}_field`]?.trim() || USUAL_FIELDS[name]]),
    ) as Fields,
  };
}

function completed(entry: Listed | Plain, protocol?: Protocol, label?: string): Provider[] {
  const clientId = entry.client_id?.trim();
  if (!protocol || !clientId) return [];
  return [
    {
      ...protocol,
      name: entry.name,
      label: entry.label?.trim() || label || entry.name,
      scope: `${protocol.scope} ${entry.scopes ?? ''}`.replace(/[\s,]+/g, ' ').trim(),
      settings: { ...entry, client_id: clientId },
    },
  ];
}

/** Entra's issuers for the people of every tenant, in any of Microsoft's clouds. */
const SHARED_ISSUER =
  /^https:\/\/(login|sts)\.[\w.]*(microsoftonline|microsoft|windows|chinacloudapi)\.\w+\/(common|organizations|consumers)(\/|$)/i;

/** Anyone can make a tenant of their own, and give themselves any address in it. */
export const isSharedIssuer = (server?: Protocol['server']): boolean =>
  typeof server === 'string' && SHARED_ISSUER.test(server);

export const trustsAnyTenant = (entry: Listed): boolean =>
  entry.trust_email && isSharedIssuer(PRESETS[entry.kind].protocol(entry)?.server);

export const isCenter = ({ center }: Settings, name: string): boolean => center.trim().toLowerCase() === name;

type Part = 'client_id' | 'tenant' | 'issuer';

/** What each provider that cannot be offered lacks. */
export function gapsIn({ providers, oauth_providers: plain }: Settings): { name: string; lacks: Part[] }[] {
  const entries: (Listed | Plain)[] = [...providers, ...plain];
  return entries.flatMap((entry) => {
    const lacks: Part[] = entry.client_id?.trim() ? [] : ['client_id'];
    if ('kind' in entry && !PRESETS[entry.kind].protocol(entry))
      lacks.push(entry.kind === 'entra' ? 'tenant' : 'issuer');
    return lacks.length > 0 ? { name: entry.name, lacks } : [];
  });
}

/** Those that are filled in far enough to be used. */
export function providersIn({ providers, oauth_providers: plain }: Settings): Provider[] {
  return [
    ...providers.flatMap((entry) => completed(entry, PRESETS[entry.kind].protocol(entry), PRESETS[entry.kind].label)),
    ...plain.flatMap((entry) => completed(entry, plainProtocol(entry))),
  ];
}
