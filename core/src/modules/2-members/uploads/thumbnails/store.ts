import { LRUCache } from 'lru-cache';
import { DAY } from '../../../../kernel/clock';
import type { Site } from '../../../1-base/site';
import { isStored, sweepThumbnails, thumbnailFile, type Variant, writeThumbnail } from './folder';

const MAX_FOLDER_BYTES = 2 ** 30;
const MAX_MEMORY_BYTES = 16 * 2 ** 20;

/** Keeps thumbnails in their folder, and in memory when the folder or the disk is full. */
export class ThumbnailStore {
  private readonly unwritten = new LRUCache<string, Buffer>({
    maxSize: MAX_MEMORY_BYTES,
    sizeCalculation: (content, file) => content.length + file.length,
  });
  private folderBytes = 0;
  private sweptAt = -Infinity;
  private isStopped = false;

  constructor(private readonly site: Site) {
    site.stopping.tap('thumbnail sweep', () => void (this.isStopped = true));
  }

  /** The file's path if it is in the folder, and otherwise its content. */
  async get(uploadPath: string, variant: Variant): Promise<string | Buffer | undefined> {
    this.sweepIfDue();
    const file = thumbnailFile(this.site, uploadPath, variant);
    return this.unwritten.get(file) ?? ((await isStored(this.site, file)) ? file : undefined);
  }

  async put(uploadPath: string, variant: Variant, content: Buffer): Promise<void> {
    const file = thumbnailFile(this.site, uploadPath, variant);
    try {
      if (this.folderBytes + content.length > MAX_FOLDER_BYTES) throw new Error('The folder is at its limit');
      await writeThumbnail(this.site, file, content);
      this.folderBytes += content.length;
    } catch (err) {
      this.site.log.warn({ err }, 'Cannot store a thumbnail');
      this.unwritten.set(file, content);
    }
  }

  /** It is no job, since a job runs on one node and every node has a folder. */
  private sweepIfDue(): void {
    const { clock, log } = this.site;
    if (clock() - this.sweptAt < DAY) return;
    this.sweptAt = clock();
    sweepThumbnails(this.site, () => this.isStopped).then(
      (bytes) => (this.folderBytes = bytes),
      (err: unknown) => log.warn({ err }, 'Cannot remove old thumbnails'),
    );
  }
}
