import { performance } from 'node:perf_hooks';
import { SECOND } from '../../../kernel/clock';
import { type Requester, WorkQueue } from '../../../kernel/work-queue';

/** A render makes megabytes of garbage, which is cheap to collect only while few are under way. */
const LIMITS = { atOnce: 2, maxWaiting: 100, maxWaitMs: 10 * SECOND };

const IDLE_MS = 50;

/** Resolves when `work` has ended, or when the process has had nothing to do for a while. */
function whileBusyWith(work: Promise<unknown>): Promise<void> {
  const before = performance.eventLoopUtilization();
  return new Promise((resolve) => {
    const finish = (): void => (clearInterval(timer), resolve());
    const timer = setInterval(() => performance.eventLoopUtilization(before).idle > IDLE_MS && finish(), IDLE_MS);
    work.then(finish, finish);
  });
}

/** Pages are rendered in turn. One that is only waiting, as for a slow search plugin, gives its place to the next. */
export class RenderTurns {
  private readonly queue = new WorkQueue(LIMITS);

  async run<Result>(render: () => Promise<Result>, requester: Requester): Promise<Result> {
    const { rendering } = await this.queue.run(async () => {
      const started = render();
      await whileBusyWith(started);
      return { rendering: started };
    }, requester);
    return rendering;
  }
}
