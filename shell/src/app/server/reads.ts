import type { PageRequest } from '@askloom/sdk/contract';
import { createContext } from 'react';
import type { CallRequest } from '../../runtime/api';
import type { PageRead } from '../../runtime/boot';

export interface Endpoint {
  name: string;
  query: (input: unknown) => CallRequest;
}

/** As much of a query's state as a render can tell. */
export interface Result {
  data?: unknown;
  currentData?: unknown;
  error?: unknown;
  isLoading: boolean;
  isFetching: boolean;
}

const PENDING: Result = { isLoading: true, isFetching: true };

/** What no loader asked for does not hold a page up for longer. The browser reads it then. */
const PATIENCE_MS = 1000;

const keyOf = ({ name }: Endpoint, input: unknown): string => (input ? name + JSON.stringify(input) : name);

/** What one page has read. It stands in for the store, which would cost more than the page itself. */
export class Reads {
  readonly done: PageRead[] = [];
  private readonly results = new Map<string, Result>();
  private readonly missed = new Map<string, [Endpoint, unknown]>();

  constructor(private readonly call: PageRequest['call']) {}

  async load(endpoint: Endpoint, input: unknown): Promise<Result> {
    const key = keyOf(endpoint, input);
    const known = this.results.get(key);
    if (known && known !== PENDING) return known;
    const request = endpoint.query(input);
    const reply = await this.call(request.name, request.input);
    const argument = input === request.input ? undefined : input;
    if (reply) this.done.push({ endpoint: endpoint.name, argument, call: request.name, input: request.input, reply });
    const outcome = reply?.code === 200 ? { data: reply.data, currentData: reply.data } : { error: reply };
    const result = reply ? { ...outcome, isLoading: false, isFetching: false } : PENDING;
    this.results.set(key, result);
    return result;
  }

  /** For a hook. What no loader has read is noted, for another try at the page. */
  resultOf(endpoint: Endpoint, input: unknown): Result {
    const key = keyOf(endpoint, input);
    const result = this.results.get(key);
    if (!result) this.missed.set(key, [endpoint, input]);
    return result ?? PENDING;
  }

  /** Says whether any of it has arrived. */
  async loadMissed(): Promise<boolean> {
    const missed = [...this.missed.values()];
    this.missed.clear();
    const before = this.done.length;
    if (missed.length > 0) await this.loadBriefly(missed);
    return this.done.length > before;
  }

  /** For what a page can do without. */
  async loadBriefly(wanted: [Endpoint, unknown][]): Promise<void> {
    for (const [endpoint, input] of wanted) this.results.set(keyOf(endpoint, input), PENDING);
    let timer: ReturnType<typeof setTimeout> | undefined;
    await Promise.race([
      Promise.all(wanted.map(([endpoint, input]) => this.load(endpoint, input))),
      new Promise((resolve) => (timer = setTimeout(resolve, PATIENCE_MS))),
    ]).finally(() => clearTimeout(timer));
  }
}

export const ReadsContext = createContext<Reads>(undefined as never);
