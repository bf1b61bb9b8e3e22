import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { addressOf, type Site } from '../../../modules/1-base/site';
import { ATTACHMENTS, saveFile, uploads } from '../../../modules/2-members/uploads';
import type { Report } from '../report';
import type { Step } from '../source';

/** From Answer's folders to ours. */
const FOLDERS = { avatar: 'avatar', post: 'post', branding: 'branding', 'files/post': ATTACHMENTS };
const UPLOAD_ADDRESS = /https?:\/\/[^\s"'<>()[\]]+?\/uploads\/(avatar|post|branding|files\/post)\/([\w.-]*\w)/g;
const BATCH_SIZE = 200;

/** Answer's uploads, and the addresses in its texts that lead to them or to its pages. */
export class Uploads {
  private readonly files: { from: string; to: string }[] = [];
  /** As addresses name them: an attachment without its extension. */
  private readonly names = new Set<string>();

  constructor(
    private readonly site: Site,
    private readonly oldSiteUrl: string,
  ) {}

  async list(dir: string, report: Report): Promise<void> {
    for (const [folder, target] of Object.entries(FOLDERS)) {
      const entries = await readdir(path.join(dir, folder), { withFileTypes: true }).catch(() => []);
      const names = entries.filter((entry) => entry.isFile() && /^\w[\w.-]*$/.test(entry.name)).map(({ name }) => name);
      report.leaveOut('entries among the uploads that Answer did not put there', entries.length - names.length);
      for (const name of names.sort()) {
        this.files.push({ from: path.join(dir, folder, name), to: `${target}/${name}` });
        this.names.add(`${folder}/${name}`).add(`${folder}/${name.replace(/\..*/, '')}`);
      }
    }
  }

  /** An upload's address begins with whatever the site's was on that day. */
  readonly rewrite = (text: string): string => {
    const moved = text.replace(UPLOAD_ADDRESS, (whole, folder: string, name: string) =>
      this.names.has(`${folder}/${name}`) ? addressOf(this.site, `/uploads/${folder}/${name}`) : whole,
    );
    const pages = this.oldSiteUrl ? ['/questions/', '/tags/', '/users/'] : [];
    return pages.reduce((result, page) => result.split(this.oldSiteUrl + page).join(addressOf(this.site, page)), moved);
  };

  /** Answer does not say whose each file is, so all are `ownerId`'s. */
  step(ownerId: number): Step {
    return {
      name: 'uploads',
      total: this.files.length,
      pack: (after, batch) => {
        const start = Math.max(0, after);
        const files = this.files.slice(start, start + BATCH_SIZE);
        for (const { from, to } of files) {
          const upload = { path: to, userId: ownerId, filename: path.basename(from) };
          batch.before.push(
            async () =>
              (await this.site.db.find(uploads, { path: to })) ?? saveFile(this.site, upload, await readFile(from)),
          );
          batch.report.count('uploads');
        }
        return Promise.resolve(files.map((_, index) => start + index + 1));
      },
    };
  }
}
