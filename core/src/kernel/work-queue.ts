import { Refusal } from './errors';

/** How long a caller who was refused is told to wait. */
export const BUSY_SECONDS = 5;

interface QueueLimits {
  atOnce: number;
  /** Of `atOnce`, the places that only urgent work may fill. Other work starts only while more than these are free. */
  reserved?: number;
  /** Urgent work and other work may each have this many waiting. */
  maxWaiting: number;
  maxWaitMs?: number;
}

/** Whoever wants a piece of work done. A `Caller` is one. */
export interface Requester {
  /** Urgent work starts before any other that is waiting. */
  isUrgent?: boolean;
  /** True once nobody waits for the result. */
  isAbandoned?: () => boolean;
}

/** The refusal of work that there is no room or no time for: a 503 with `Retry-After`. */
export class Busy extends Refusal {
  constructor() {
    super('base.busy', { data: { retry_after: BUSY_SECONDS } });
  }
}

interface Waiter extends Requester {
  start: () => void;
  refuse: () => void;
}

/** Runs work in turn. Work that finds the queue full, waits too long, or is abandoned before its turn throws `Busy`. */
export class WorkQueue {
  private readonly urgent = new Set<Waiter>();
  private readonly others = new Set<Waiter>();
  private running = 0;

  constructor(private readonly limits: QueueLimits) {}

  get isIdle(): boolean {
    return this.running === 0;
  }

  async run<Result>(work: () => Result | Promise<Result>, requester: Requester = {}): Promise<Result> {
    if (requester.isAbandoned?.()) throw new Busy();
    if (this.hasRoom(requester)) this.running += 1;
    else await this.waitForTurn(requester);
    try {
      return await work();
    } finally {
      this.running -= 1;
      this.startWaiting();
    }
  }

  private hasRoom({ isUrgent }: Requester): boolean {
    const { atOnce, reserved = 0 } = this.limits;
    return this.running < (isUrgent ? atOnce : atOnce - reserved);
  }

  private waitForTurn({ isUrgent, isAbandoned }: Requester): Promise<void> {
    const { maxWaiting, maxWaitMs } = this.limits;
    const line = isUrgent ? this.urgent : this.others;
    if (line.size >= maxWaiting) for (const waiter of line) if (waiter.isAbandoned?.()) waiter.refuse();
    if (line.size >= maxWaiting) throw new Busy();

    return new Promise((resolve, reject) => {
      const leaveThen = (settle: () => void) => (): void => {
        line.delete(waiter);
        clearTimeout(timer);
        settle();
      };
      const waiter: Waiter = {
        isUrgent,
        isAbandoned,
        start: leaveThen(resolve),
        refuse: leaveThen(() => reject(new Busy())),
      };
      const timer = maxWaitMs && setTimeout(waiter.refuse, maxWaitMs);
      line.add(waiter);
    });
  }

  private startWaiting(): void {
    for (const line of [this.urgent, this.others]) {
      for (const waiter of line) {
        if (!this.hasRoom(waiter)) return;
        if (waiter.isAbandoned?.()) {
          waiter.refuse();
        } else {
          this.running += 1;
          waiter.start();
        }
      }
    }
  }
}

/** A queue for each key, so that one member, say, waits only for their own work. */
export class WorkQueues {
  private readonly queues = new Map<string | number, WorkQueue>();

  constructor(private readonly limits: QueueLimits) {}

  async run<Result>(
    key: string | number,
    work: () => Result | Promise<Result>,
    requester?: Requester,
  ): Promise<Result> {
    const queue = this.queues.get(key) ?? new WorkQueue(this.limits);
    this.queues.set(key, queue);
    try {
      return await queue.run(work, requester);
    } finally {
      if (queue.isIdle && this.queues.get(key) === queue) this.queues.delete(key);
    }
  }
}
