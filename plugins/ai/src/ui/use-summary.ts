import { isFailure, useRouteStream } from '@askloom/sdk/ui';
import { useState } from 'react';
import type { Outcome, Summary } from '../types';

export interface SummaryState extends Omit<Summary, 'outcome'> {
  outcome?: Outcome | 'stopped';
}

const NOTHING_YET: SummaryState = { sources: [], hasWithheld: false, html: '', cited: [] };

/** So that going to a source and back does not cost another. */
let last: { key: string; state: SummaryState } | undefined;

async function* linesOf(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let rest = '';
  for await (const piece of pieces) {
    const lines = (rest + piece).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

interface Summariser {
  /** Undefined until the site has begun it. */
  state?: SummaryState;
  isRunning: boolean;
  start: () => void;
  stop: () => void;
}

/** `key` says whose summary it is, and of what. */
export function useSummary(query: string, key: string): Summariser {
  const stream = useRouteStream();
  const [state, setState] = useState(last?.key === key ? last.state : undefined);
  const [running, setRunning] = useState<AbortController>();

  const run = async (controller: AbortController): Promise<void> => {
    let current = NOTHING_YET;
    const show = (change: Partial<SummaryState>): void => setState((current = { ...current, ...change }));
    setRunning(controller);
    try {
      for await (const line of linesOf(stream('POST summary', { q: query }, { signal: controller.signal })))
        show(JSON.parse(line) as Partial<Summary>);
      if (!current.outcome) show({ outcome: 'stopped' });
    } catch (error) {
      // The site has said why it would not begin, such as that a budget is used up.
      const isExplained = current === NOTHING_YET && isFailure(error) && error.shown;
      if (!isExplained) show({ outcome: 'failed' });
    }
    setRunning(undefined);
    if (current.html) last = { key, state: current };
  };

  return {
    state,
    isRunning: running !== undefined,
    start: () => void run(new AbortController()),
    stop: () => running?.abort(),
  };
}
