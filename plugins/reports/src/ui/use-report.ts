import { type Failure, isFailure, useRouteStream } from '@askloom/sdk/ui';
import { useEffect, useState } from 'react';
import type { Filters, Report } from '../report';

interface Outcome {
  report?: Report;
  /** Null for one that came with no reply. */
  failure?: Failure | null;
}

/** Neither is set while it loads. Other filters, or leaving the page, end the count that is under way. */
export function useReport(filters: Filters): Outcome & { retry: () => void } {
  const stream = useRouteStream();
  const [round, setRound] = useState(0);
  const [latest, setLatest] = useState<{ request: string; outcome: Outcome }>();
  const request = JSON.stringify({ filters, round });

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const read = async (): Promise<Outcome> => {
      let text = '';
      const input = (JSON.parse(request) as { filters: Filters }).filters;
      for await (const piece of stream('GET report', input, { signal })) text += piece;
      return { report: JSON.parse(text) as Report };
    };
    void read()
      .catch((error: unknown) => ({ failure: isFailure(error) ? error : null }))
      .then((outcome) => signal.aborted || setLatest({ request, outcome }));
    return () => controller.abort();
  }, [stream, request]);

  return { ...(latest?.request === request && latest.outcome), retry: () => setRound(round + 1) };
}
