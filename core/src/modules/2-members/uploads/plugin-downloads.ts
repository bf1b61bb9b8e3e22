import type { Response } from 'express';
import { SECOND } from '../../../kernel/clock';
import { callerOf, untilSent } from '../../../kernel/http';
import { WorkQueue } from '../../../kernel/work-queue';
import type { Site } from '../../1-base/site';
import type { Upload } from './model';
import { contentOf } from './storage';

const SMALL_BYTES = 2 ** 20;
const WAITING = { maxWaiting: 100, maxWaitMs: 30 * SECOND };

/**
 * Serves the uploads that a storage plugin holds. Each comes whole and in Base64, which takes several times
 * its size in memory. Large ones have their own queues, so that a page's images do not wait behind them.
 */
export class PluginDownloads {
  private readonly smallFetches = new WorkQueue({ atOnce: 8, ...WAITING });
  private readonly largeFetches = new WorkQueue({ atOnce: 1, ...WAITING });
  /** A large one keeps its place until the client has read it, since it stays in memory that long. */
  private readonly largeReplies = new WorkQueue({ atOnce: 8, ...WAITING });

  constructor(private readonly site: Site) {}

  async serve(upload: Upload, response: Response, send: (content: string | Buffer) => void): Promise<void> {
    const caller = callerOf(response.req);
    const fetch = (): Promise<string | Buffer> => contentOf(this.site, upload);
    if (upload.bytes <= SMALL_BYTES) return send(await this.smallFetches.run(fetch, caller));
    await this.largeReplies.run(async () => {
      send(await this.largeFetches.run(fetch, caller));
      await untilSent(response);
    }, caller);
  }
}
