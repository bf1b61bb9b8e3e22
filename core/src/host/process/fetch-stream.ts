import type { ServiceInput, ServiceName, ServiceResults } from '@askloom/sdk/contract';
import type { Host } from '@askloom/sdk/server';

type Ask = <Name extends ServiceName>(name: Name, input: ServiceInput<Name>) => Promise<ServiceResults[Name]>;

/** The site holds the connection, and is asked for one piece at a time. */
export function fetchStreamThrough(ask: Ask): Host['fetchStream'] {
  let lastId = 0;

  return async (request, { signal } = {}) => {
    signal?.throwIfAborted();
    const id = (lastId += 1);
    const close = (): void => {
      signal?.removeEventListener('abort', close);
      ask('fetch.close', { id }).catch(() => undefined);
    };
    signal?.addEventListener('abort', close);

    async function* body(): AsyncGenerator<string> {
      try {
        for (let piece; (piece = await ask('fetch.read', { id })) !== null;) yield piece;
      } finally {
        close();
      }
    }
    try {
      return { ...(await ask('fetch.open', { id, request })), body: body() };
    } catch (error) {
      close();
      throw error;
    }
  };
}
