// The access tokens with which the site logs in to its mail server by XOAUTH2.
import { adviceForHttp, sendWithRetries, ServiceError, type SmtpSettings } from '@askloom/sdk/contract';
import { Type } from '@sinclair/typebox';
import { MINUTE, SECOND } from '../../../kernel/clock';
import { fetchOutside } from '../../../kernel/outbound';
import { conforms } from '../../../kernel/validation';
import type { Site } from '../site';

const TIMEOUT_MS = 4 * SECOND;
const MAX_BYTES = 2 ** 16;
const RENEWED_EARLY_MS = 5 * MINUTE;

type OAuthMethod = Exclude<SmtpSettings['auth_method'], 'password'>;

interface Grant {
  /** Besides the username, and the client's ID and secret. */
  needs: 'oauth_tenant' | 'oauth_refresh_token';
  url: (smtp: SmtpSettings) => string;
  form: (smtp: SmtpSettings) => Record<string, string>;
}

const GRANTS: Record<OAuthMethod, Grant> = {
  microsoft: {
    needs: 'oauth_tenant',
    url: (smtp) => `https://login.microsoftonline.com/${encodeURIComponent(smtp.oauth_tenant)}/oauth2/v2.0/token`,
    form: () => ({ grant_type: 'client_credentials', scope: 'https://outlook.office365.com/.default' }),
  },
  google: {
    needs: 'oauth_refresh_token',
    url: () => 'https://oauth2.googleapis.com/token',
    form: (smtp) => ({ grant_type: 'refresh_token', refresh_token: smtp.oauth_refresh_token }),
  },
};

const Granted = Type.Object({ access_token: Type.String({ minLength: 1 }), expires_in: Type.Optional(Type.Unknown()) });
const Refused = Type.Object({ error: Type.String(), error_description: Type.Optional(Type.String()) });

/** By the settings that they were issued for, which a change replaces. */
const tokens = new WeakMap<SmtpSettings, { token: string; until: number }>();

/** Undefined for what is not JSON, such as a proxy's error page. */
function parsed(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}

/** The settings that the chosen way of logging in needs, and that are empty. */
export function missingForOAuth(smtp: SmtpSettings): (keyof SmtpSettings)[] {
  if (!smtp.smtp_host || !smtp.smtp_authentication || smtp.auth_method === 'password') return [];
  const needed = ['smtp_username', GRANTS[smtp.auth_method].needs, 'oauth_client_id', 'oauth_client_secret'] as const;
  return needed.filter((field) => smtp[field] === '');
}

export function keptToken({ clock }: Site, smtp: SmtpSettings): string | undefined {
  const kept = tokens.get(smtp);
  return kept && kept.until > clock() ? kept.token : undefined;
}

export async function newToken({ clock }: Site, smtp: SmtpSettings, method: OAuthMethod): Promise<string> {
  tokens.delete(smtp);
  const url = smtp.oauth_token_url || GRANTS[method].url(smtp);
  const form = {
    ...GRANTS[method].form(smtp),
    client_id: smtp.oauth_client_id,
    client_secret: smtp.oauth_client_secret,
  };
  const request = {
    url,
    method: 'POST',
    headers: { 'Content-Type': 'application/x-www-form-urlencoded', Accept: 'application/json' },
    body: new URLSearchParams(form).toString(),
    redirect: 'manual',
  } as const;
  const reply = await sendWithRetries(
    (timeoutMs) => fetchOutside(request, { trusted: [url], maxBytes: MAX_BYTES, timeoutMs }),
    TIMEOUT_MS,
  );

  const said = parsed(reply.body);
  if (!conforms(Granted, said)) {
    const reasons = conforms(Refused, said) ? [said.error, said.error_description] : [`HTTP ${reply.status}`];
    const message = [`${new URL(url).host} gave no access token`, ...reasons].filter(Boolean).join(': ');
    throw new ServiceError(message, adviceForHttp(reply));
  }
  const lifetimeMs = (Number(said.expires_in) || 0) * SECOND;
  tokens.set(smtp, { token: said.access_token, until: clock() + lifetimeMs - RENEWED_EARLY_MS });
  return said.access_token;
}
