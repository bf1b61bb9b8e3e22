// A render plugin's deadline runs from the moment it is sent a text, so texts wait here rather than in its process.
import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '../../../kernel/clock';
import { Busy, type Requester, WorkQueue, WorkQueues } from '../../../kernel/work-queue';

/** In characters. All the short texts that render at once cost less than one of the greatest length. */
export const LONG_TEXT = 4096;
const WAITING = { maxWaiting: 100, maxWaitMs: 10 * SECOND };
const BACKGROUND_PAUSE_MS = SECOND;

interface RenderRequester extends Requester {
  /** Requesters with the same key take turns, so that together they hold one place in the queue. */
  key: string;
}

/** A text, or the length of several that render together. */
type Sized = { length: number };

type Render<Result> = () => Promise<Result>;

export class RenderQueue {
  private readonly long = new WorkQueue({ atOnce: 1, ...WAITING });
  /** Several at once keep the plugins' processes busy while this one sanitises. */
  private readonly short = new WorkQueue({ atOnce: 8, reserved: 2, ...WAITING });
  private readonly byRequester = new WorkQueues({ atOnce: 1, ...WAITING });

  /** For a request. Throws `Busy` when there is no room, or when the caller has hung up. */
  run<Result>(markdown: string, requester: RenderRequester, render: Render<Result>): Promise<Result> {
    return this.byRequester.run(requester.key, () => this.queueFor(markdown).run(render, requester), requester);
  }

  /** For jobs and imports, which have nobody to refuse, and so wait for as long as it takes. */
  async runInBackground<Result>(markdown: Sized, render: Render<Result>): Promise<Result> {
    for (;;) {
      try {
        return await this.queueFor(markdown).run(render);
      } catch (error) {
        if (!(error instanceof Busy)) throw error;
        await delay(BACKGROUND_PAUSE_MS);
      }
    }
  }

  private queueFor(markdown: Sized): WorkQueue {
    return markdown.length > LONG_TEXT ? this.long : this.short;
  }
}
