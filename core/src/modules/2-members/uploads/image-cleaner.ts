import { MINUTE } from '../../../kernel/clock';
import { type Requester, WorkQueue, WorkQueues } from '../../../kernel/work-queue';
import type { Site } from '../../1-base/site';
import { ImageProcess } from './images/image-process';
import type { ImageResult } from './images/tasks';

/** Each holds up to 4 MB while it waits. */
const MAX_IMAGES = 48;
const MAX_WAITING_PER_MEMBER = 30;

/** Encodes uploaded images afresh. Members take turns, so one member's many images delay another's by only one. */
export class ImageCleaner {
  private readonly admitted = new WorkQueue({ atOnce: MAX_IMAGES, maxWaiting: 0 });
  private readonly byMember = new WorkQueues({ atOnce: 1, maxWaiting: MAX_WAITING_PER_MEMBER, maxWaitMs: MINUTE });
  private readonly turns = new WorkQueue({ atOnce: 1, maxWaiting: MAX_IMAGES, maxWaitMs: MINUTE });
  private readonly process: ImageProcess;

  constructor(site: Site) {
    this.process = new ImageProcess(site.release.imageWorkerFile);
    site.stopping.tapPromise('uploaded images', () => this.process.stop());
  }

  clean(image: Buffer, memberId: number, requester: Requester): Promise<ImageResult> {
    const inTurn = (): Promise<ImageResult> => this.turns.run(() => this.process.run({ image }), requester);
    return this.admitted.run(() => this.byMember.run(memberId, inTurn, requester));
  }
}
