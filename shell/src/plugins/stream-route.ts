import { type Envelope, requestOf } from '@askloom/sdk/contract';
import type { Failure } from '@askloom/sdk/ui';
import type { Thunk } from '../runtime/store';
import { NO_REPLY } from '../runtime/transport';

interface Streaming {
  basePath: string;
  name: string;
  input?: object;
  signal?: AbortSignal;
}

/** Unlike a call it has no timeout, since the site bounds how long a stream may take. */
export function streamRoute({ basePath, name, input, signal }: Streaming): Thunk<AsyncIterable<string>> {
  return async function* (_dispatch, getState, { i18n, onFailure }) {
    const { method, path, body } = requestOf(name, input);
    const headers = {
      Authorization: getState().session.token,
      'Accept-Language': i18n.language,
      ...(body && { 'Content-Type': 'application/json' }),
    };
    let failure: Failure = { code: NO_REPLY, reason: 'base.unknown', msg: i18n.t('errors.no_reply'), data: null };
    try {
      const response = await fetch(basePath + path, { method, headers, body, signal });
      if (response.ok) {
        const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
        for (let piece = await reader?.read(); piece?.done === false; piece = await reader?.read()) yield piece.value;
        return;
      }
      failure = { ...failure, code: response.status, msg: i18n.t('errors.500.message') };
      const envelope = (await response.json()) as Envelope;
      if (envelope.reason) failure = envelope;
    } catch {
      if (signal?.aborted) return;
    }
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- Calls reject with the same plain object.
    throw { ...failure, shown: onFailure?.(failure, name) } satisfies Failure;
  };
}
