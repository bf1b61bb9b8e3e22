import path from 'node:path';
import type { Site } from '../../1-base/site';
import { saveFile } from './files';
import { ImageProcess } from './images/image-process';
import { kindOf, storedKindOf } from './images/kinds';
import { newFileName } from './names';
import { ATTACHMENTS, filenameOf, IMAGE_KINDS } from './upload-file';

interface GivenFile {
  name: string;
  content: Buffer;
  userId: number;
}

/** Stores another site's files, one at a time. Images are encoded afresh, as members' are. */
export class FileImporter {
  private readonly images: ImageProcess;

  constructor(private readonly site: Site) {
    this.images = new ImageProcess(site.release.imageWorkerFile);
    site.stopping.tapPromise('imported images', () => this.images.stop());
  }

  /** Returns its path, or undefined if it is no image of a kind that this folder takes. */
  async saveImage(folder: 'post' | 'avatar', file: GivenFile): Promise<string | undefined> {
    const kind = kindOf(file.content);
    if (!kind || !IMAGE_KINDS[folder].includes(kind)) return undefined;
    const image = await this.images.run({ image: file.content });
    if (typeof image === 'string') return undefined;
    const name = newFileName(storedKindOf(kind), folder === 'post' ? image.size : undefined);
    return this.save(`${folder}/${name}`, { ...file, content: image.content });
  }

  /** Of any type, since a browser only ever saves it. */
  saveAttachment(file: GivenFile): Promise<string> {
    const extension = /^\.([a-z\d]{1,10})$/.exec(path.extname(file.name).toLowerCase())?.[1] ?? 'bin';
    return this.save(`${ATTACHMENTS}/${newFileName(extension)}`, file);
  }

  private async save(stored: string, { name, content, userId }: GivenFile): Promise<string> {
    await saveFile(this.site, { path: stored, userId, filename: filenameOf(name) }, content);
    return stored;
  }
}
