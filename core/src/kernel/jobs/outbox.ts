import type { EventName, EventPayloads, SiteEvent } from '@askloom/sdk/contract';
import type { Clock } from '../clock';
import type { Tx } from '../database';
import { defineQueue, type Jobs, type Queue } from './jobs';

const BATCH_SIZE = 100;

export const eventQueueOf = (subscriber: string): Queue<SiteEvent> => defineQueue(`events:${subscriber}`);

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

  subscribe(subscriber: string, names: readonly EventName[], deliver: (events: SiteEvent[]) => Promise<unknown>): void {
    this.subscriptions.set(subscriber, names);
    this.jobs.handleBatches(eventQueueOf(subscriber), BATCH_SIZE, deliver);
  }

  unsubscribe(subscriber: string): void {
    this.subscriptions.delete(subscriber);
    this.jobs.release(eventQueueOf(subscriber));
  }

  purge(tx: Tx, subscriber: string): Promise<void> {
    return this.jobs.purge(tx, eventQueueOf(subscriber));
  }

  /** Emits one event for each payload. */
  emit<Name extends EventName>(tx: Tx, name: Name, payloads: EventPayloads[Name] | EventPayloads[Name][]): void {
    const events = [payloads].flat().map((payload) => ({ name, at: this.clock(), ...payload }) as SiteEvent);
    for (const [subscriber, names] of this.subscriptions) {
      if (names.includes(name)) this.jobs.enqueueAll(tx, eventQueueOf(subscriber), events);
    }
  }
}
