import { requestOf, type Envelope } from '@askloom/sdk/contract';

const TIMEOUT_MS = 10_000;

export interface Sender {
  token: string;
  language: string;
}

/** Carries a call to the core: over HTTP in a browser, and in process on the server. It never rejects. */
export type Transport = (name: string, input: object | undefined, sender: Sender) => Promise<Envelope>;

/** Calls that may rightly take longer than the timeout. */
const SLOW_CALLS = [
  'POST admin/users',
  'PUT admin/user/status',
  'PUT admin/setting/smtp',
  'POST installation/base-info',
];

/** The `code` of an envelope that stands in for a reply which never came. */
export const NO_REPLY = 0;

export function httpTransport(basePath: string): Transport {
  return async (name, input, { token, language }) => {
    const { method, path, body } = requestOf(name, input);
    const headers = {
      Authorization: token,
      'Accept-Language': language,
      ...(body && { 'Content-Type': 'application/json' }),
    };
    const signal = SLOW_CALLS.includes(name) ? undefined : AbortSignal.timeout(TIMEOUT_MS);

    const response = await fetch(basePath + path, { method, headers, body, signal, credentials: 'include' }).catch(
      () => undefined,
    );
    const envelope = (await response?.json().catch(() => undefined)) as Envelope | undefined;
    if (envelope?.reason) return envelope;
    // A proxy's error page has a status, but is no envelope.
    return { code: response?.ok === false ? response.status : NO_REPLY, reason: 'base.unknown', msg: '', data: null };
  };
}
