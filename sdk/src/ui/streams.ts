import { createContext, useCallback, useEffect, useState } from 'react';
import { useProvided } from './environment';

/**
 * Gives the text that one of the plugin's routes streams, piece by piece. Aborting ends the loop over it, and is no
 * error. A refusal, or a stream that breaks off, throws a `Failure`.
 */
export type StreamRoute = (route: string, input?: object, options?: { signal?: AbortSignal }) => AsyncIterable<string>;

/** Set around a plugin's components. */
export const StreamContext = createContext<StreamRoute | undefined>(undefined);

/** Reads a route's streamed reply as the current user. Streams that are still open end with the component. */
export function useRouteStream(): StreamRoute {
  const open = useProvided(StreamContext);
  const [running] = useState(() => new Set<AbortController>());
  useEffect(() => () => running.forEach((controller) => controller.abort()), [running]);

  return useCallback(
    async function* (route, input, { signal } = {}) {
      const controller = new AbortController();
      running.add(controller);
      try {
        yield* open(route, input, { signal: AbortSignal.any([controller.signal, ...(signal ? [signal] : [])]) });
      } finally {
        // The caller may have left its loop early.
        controller.abort();
        running.delete(controller);
      }
    },
    [open, running],
  );
}
