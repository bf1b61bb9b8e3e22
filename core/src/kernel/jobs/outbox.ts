import type { EventName, EventPayloads, SiteEvent } from '@askloom/sdk/contract';
import type { Clock } from '../clock';
import type { Tx } from '../database';
import { runVia } from '../via';
import { defineQueue, type Jobs, type Queue } from './jobs';

const BATCH_SIZE = 100;

export const eventQueueOf = (subscriber: string): Queue<SiteEvent> => defineQueue(`events:${subscriber}`);

/** Keeps their order, and starts a new run wherever other plugins have caused the next. */
function runsOf(events: SiteEvent[]): SiteEvent[][] {
  const runs: SiteEvent[][] = [];
  for (const event of events) {
    const last = runs.at(-1);
    if (last && last[0]?.via?.join() === event.via?.join()) last.push(event);
    else runs.push([event]);
  }
  return runs;
}

/**
 * Events commit with the change that they describe. Each subscriber has a queue of its own, so one
 * that fails is retried without repeating or delaying the others.
 */
export class Outbox {
  private readonly subscriptions = new Map<string, readonly EventName[]>();

  constructor(
    private readonly jobs: Jobs,
    private readonly clock: Clock,
  ) {}

  subscribe(
    subscriber: string,
    names: readonly EventName[],
    deliver: (events: SiteEvent[]) => Promise<unknown>,
    batchSize = BATCH_SIZE,
  ): void {
    this.subscriptions.set(subscriber, names);
    this.jobs.handleBatches(eventQueueOf(subscriber), batchSize, async (events) => {
      for (const run of runsOf(events)) await runVia(run[0]?.via, () => deliver(run));
    });
  }

  unsubscribe(subscriber: string): void {
    this.subscriptions.delete(subscriber);
    this.jobs.release(eventQueueOf(subscriber));
  }

  /** For an event that would need a transaction of its own. */
  isWanted(name: EventName): boolean {
    return [...this.subscriptions.values()].some((names) => names.includes(name));
  }

  purge(tx: Tx, subscriber: string): Promise<void> {
    return this.jobs.purge(tx, eventQueueOf(subscriber));
  }

  /** For events that take a query to work out. */
  hasSubscriberTo(names: readonly EventName[]): boolean {
    return [...this.subscriptions.values()].some((wanted) => names.some((name) => wanted.includes(name)));
  }

  /** Emits one event for each payload. */
  emit<Name extends EventName>(tx: Tx, name: Name, payloads: EventPayloads[Name] | EventPayloads[Name][]): void {
    const events = [payloads]
      .flat()
      .map((payload) => ({ name, at: this.clock(), ...payload, via: tx.via }) as SiteEvent);
    for (const [subscriber, names] of this.subscriptions) {
      if (names.includes(name)) this.jobs.enqueueAll(tx, eventQueueOf(subscriber), events);
    }
  }
}
