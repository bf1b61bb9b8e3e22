import { requestOf, type Envelope, type Input } from '@askloom/sdk/contract';
import { fieldErrorsOf } from '@askloom/sdk/ui';
import { NO_REPLY } from '../../runtime/transport';
import type { Thunk } from '../../runtime/store';

const CALL = 'POST file';

export type Source = Extract<Input<typeof CALL>['source'], 'post' | 'post_attachment'>;

interface Sending {
  basePath: string;
  file: File;
  source: Source;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

export type Outcome = { address: string } | { problem: string };

/** For replies that a proxy made, or that never came. */
const MESSAGES: Record<number, string> = { [NO_REPLY]: 'errors.no_reply', 413: 'errors.too_large' };

/** With XMLHttpRequest, since `fetch` does not tell how much it has sent. */
function post({ basePath, file, source, signal, onProgress }: Sending, headers: object): Promise<Envelope> {
  const { method, path } = requestOf(CALL);
  const form = new FormData();
  form.set('source', source);
  form.set('file', file);

  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(method, basePath + path);
    request.responseType = 'json';
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, String(value));
    request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0);
    request.onloadend = () => {
      const envelope = request.response as Envelope | null;
      const code = request.status >= 400 ? request.status : NO_REPLY;
      resolve(envelope?.reason ? envelope : { code, reason: 'base.unknown', msg: '', data: null });
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(form);
  });
}

export function sendFile(sending: Sending): Thunk<Promise<Outcome>> {
  return async (_dispatch, getState, services) => {
    const { i18n } = services;
    const reply = await post(sending, { Authorization: getState().session.token, 'Accept-Language': i18n.language });
    if (reply.code === 200) return { address: reply.data as string };

    // These are about the account and not the file, and the shell knows where they lead.
    if (reply.code === 401 || reply.code === 403) services.onFailure?.(reply, CALL);
    const told = fieldErrorsOf(reply)[0]?.error_msg ?? reply.msg;
    return { problem: told || i18n.t(MESSAGES[reply.code] ?? 'errors.500.message') };
  };
}
