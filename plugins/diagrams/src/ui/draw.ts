// Has one worker draw a page's diagrams in turn, and remembers the latest.
import type { Order, Outcome, Problem, WorkerMessage } from './messages';

const LOADING_MS = 60_000;
const DRAWING_MS = 5000;
const MOST_REMEMBERED = 50;

let worker: Worker | undefined;
let turn: Promise<unknown> = Promise.resolve();
const remembered = new Map<string, Outcome>();

const keyOf = ({ source, isDark }: Order): string => `${isDark} ${source}`;

export const hasProblem = (outcome: Outcome, problem: Problem['problem']): boolean =>
  'problem' in outcome && outcome.problem === problem;

async function askWorker(order: Order): Promise<Outcome> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const outcome = await new Promise<Outcome>((resolve, reject) => {
    const allow = (ms: number, problem: Problem['problem']): void => {
      clearTimeout(timer);
      timer = setTimeout(() => resolve({ problem }), ms);
    };
    allow(LOADING_MS, 'unavailable');
    worker ??= new Worker(new URL('./worker.ts', import.meta.url));
    worker.onerror = reject;
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) =>
      data === 'loaded' ? allow(DRAWING_MS, 'too_slow') : resolve(data);
    worker.postMessage(order);
  }).catch((): Outcome => ({ problem: 'unavailable' }));
  clearTimeout(timer);

  // A worker never asks again for a module that failed to load.
  if (hasProblem(outcome, 'unavailable') || hasProblem(outcome, 'too_slow')) {
    worker?.terminate();
    worker = undefined;
  }
  return outcome;
}

/** The outcome of an order that was drawn lately. */
export const recall = (order: Order): Outcome | undefined => remembered.get(keyOf(order));

/** Gives nothing if the signal was aborted before the order's turn came. */
export function draw(order: Order, signal: AbortSignal): Promise<Outcome | undefined> {
  const drawn = turn.then(async () => {
    if (signal.aborted) return undefined;
    const outcome = recall(order) ?? (await askWorker(order));
    remembered.delete(keyOf(order));
    if (!hasProblem(outcome, 'unavailable')) remembered.set(keyOf(order), outcome);
    for (const key of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(key);
    return outcome;
  });
  turn = drawn;
  return drawn;
}
