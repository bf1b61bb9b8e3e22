import { existsSync } from 'node:fs';
import { SECOND } from '../../../../kernel/clock';
import { Refusal } from '../../../../kernel/errors';
import { Busy, type Requester, WorkQueue } from '../../../../kernel/work-queue';
import type { Site } from '../../../1-base/site';
import { ImageProcess } from '../images/image-process';
import type { Upload } from '../model';
import { contentOf } from '../storage';
import { ThumbnailStore } from './store';

const QUEUE_LIMITS = { atOnce: 1, maxWaiting: 100, maxWaitMs: 30 * SECOND };
const MAX_REQUESTERS = 1000;

/** A file's path, or the content itself. Undefined if none can be made of the image. */
type Thumbnail = string | Buffer | undefined;

interface SharedJob {
  requesters: Requester[];
  result: Promise<Thumbnail>;
}

/** Makes each thumbnail once. It has its own queue and its own process, so that no upload waits for one. */
export class Thumbnails {
  private readonly queue = new WorkQueue(QUEUE_LIMITS);
  private readonly jobs = new Map<string, SharedJob>();
  private readonly store: ThumbnailStore;
  private readonly process: ImageProcess;

  constructor(private readonly site: Site) {
    this.store = new ThumbnailStore(site);
    this.process = new ImageProcess(site.release.imageWorkerFile);
    site.stopping.tapPromise('thumbnails', () => this.process.stop());
  }

  /** Requests for the same thumbnail share one job, which is dropped only if all of them have hung up. */
  get(upload: Upload, side: number, requester: Requester): Promise<Thumbnail> {
    const key = `${side} ${upload.path}`;
    const shared = this.jobs.get(key);
    if (shared) {
      if (shared.requesters.length >= MAX_REQUESTERS) return Promise.reject(new Busy());
      shared.requesters.push(requester);
      return shared.result;
    }
    const requesters = [requester];
    const isAbandoned = (): boolean => requesters.every((one) => one.isAbandoned?.());
    const result = this.findOrMake(upload, side, { isAbandoned }).finally(() => this.jobs.delete(key));
    this.jobs.set(key, { requesters, result });
    return result;
  }

  private async findOrMake(upload: Upload, side: number, requester: Requester): Promise<Thumbnail> {
    const stored = await this.store.get(upload.path, side);
    if (stored || (await this.hasFailed(upload))) return stored;
    return this.queue.run(() => this.make(upload, side), requester);
  }

  private async make(upload: Upload, side: number): Promise<Thumbnail> {
    // Another size may have failed while this one waited.
    if (await this.hasFailed(upload)) return undefined;
    const image = await contentOf(this.site, upload);
    if (typeof image === 'string' && !existsSync(image)) throw new Refusal('base.not_found');

    const result = await this.process.run({ image, side });
    if (typeof result === 'string') {
      this.site.log.warn({ upload: upload.path, reason: result }, 'Cannot make a thumbnail');
      await this.store.put(upload.path, 'failed', Buffer.alloc(0));
      return undefined;
    }
    await this.store.put(upload.path, side, result.content);
    return result.content;
  }

  private async hasFailed(upload: Upload): Promise<boolean> {
    return (await this.store.get(upload.path, 'failed')) !== undefined;
  }
}
