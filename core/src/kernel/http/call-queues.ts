import { MINUTE, SECOND } from '../clock';
import { type Requester, WorkQueues } from '../work-queue';
import type { Viewer } from './access';

const MAX_WAITING = 200;

/**
 * For each call, all visitors share one queue and each member has their own. So a flood of one call is in the way
 * of no other, and never more than a few of its requests are ahead of a member's.
 */
export class CallQueues {
  private readonly visitors: WorkQueues;
  private readonly members: WorkQueues;

  constructor(atOnce: number) {
    this.visitors = new WorkQueues({ atOnce, maxWaiting: MAX_WAITING, maxWaitMs: 10 * SECOND });
    // What a member waits for may be their own uploads, on a slow line.
    this.members = new WorkQueues({ atOnce, maxWaiting: MAX_WAITING, maxWaitMs: 2 * MINUTE });
  }

  /**
   * A member's input is read in its turn, so that their files wait outside the site's memory. A visitor's is read
   * first, so that one who sends it slowly takes no place from the others.
   */
  async run<Given, Result>(
    call: string,
    { viewer, isAbandoned }: Requester & { viewer: Viewer },
    read: () => Given | Promise<Given>,
    handle: (given: Given) => Result | Promise<Result>,
  ): Promise<Result> {
    if (viewer) return this.members.run(`${viewer.id} ${call}`, async () => handle(await read()), { isAbandoned });
    const given = await read();
    return this.visitors.run(call, () => handle(given), { isAbandoned });
  }
}
