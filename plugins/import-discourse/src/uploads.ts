import { archiveLink, type ArchiveRecord } from '@askloom/sdk/server';
import type { Access } from './access';
import type { Forum, Post, Survey, Upload } from './forum';
import { momentOf } from './row';

const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

const ADDRESS = /(?<![^\s"'(<=\]])(?:upload:|https?:)?\/[^\s"'()<>[\]]{2,500}/g;
const SHORT_FORM = /^(?:upload:\/|.*\/uploads\/short-url)\/([\da-zA-Z]{1,27})\b/;
/** Also that of a thumbnail, and on a CDN or in a bucket. */
const LONG_FORM = /\/(?:original|optimized|uploads\/\w+)\/(?:\w+\/)*([\da-f]{40})(?![\da-f])/;

function sha1Of(code: string): string {
  const value = [...code].reduce((sum, digit) => sum * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
  return value.toString(16).padStart(40, '0');
}

function codeOf(sha1: string): string {
  let code = '';
  for (let value = BigInt(`0x${sha1}`); value > 0n; value /= 62n) code = DIGITS.charAt(Number(value % 62n)) + code;
  return code;
}

/** What a file's address and its path in the backup share. In early versions that is a number and a name. */
const tailOf = (path: string): string | undefined =>
  (/(?:^|\/)(original\/[^?#]+)/.exec(path) ?? /(?:^|\/)uploads\/\w+\/(\d+\/[^?#]+)/.exec(path))?.[1];

export const uploadSurvey: Survey = {
  // The others are pictures that come with Discourse.
  uploads: (row, { uploads }) =>
    row.number('id') > 0 &&
    uploads.push({
      id: row.number('id'),
      sha1: row.text('sha1'),
      contentSha1: row.text('original_sha1') || row.text('sha1'),
      url: row.text('url'),
      name: row.text('original_filename'),
      author: row.number('user_id'),
      createdAt: row.time('created_at'),
      isSecure: row.is('secure'),
      controllingPost: row.number('access_control_post_id'),
    }),
};

export class Uploads {
  /** By id, by checksum and by the tail of the address. */
  private readonly index = new Map<string | number, Upload>();
  /** Paths in the backup, by tail and by content, since it holds equal files from a bucket only once. */
  private readonly paths = new Map<string | undefined, string>();
  private readonly used = new Set<Upload>();
  private readonly missing = new Set<Upload>();

  constructor(
    private readonly forum: Forum,
    private readonly access: Access,
    files: string[],
    private readonly siteUrl: string | undefined,
  ) {
    for (const file of files) this.paths.set(tailOf(file), file);
    this.paths.delete(undefined);
    for (const upload of forum.uploads) {
      const tail = tailOf(upload.url);
      for (const key of [upload.id, upload.sha1, tail]) if (key) this.index.set(key, upload);
      const path = this.paths.get(tail);
      if (path && upload.contentSha1) this.paths.set(upload.contentSha1, path);
    }
  }

  private pathOf(upload: Upload): string | undefined {
    return this.paths.get(tailOf(upload.url)) ?? this.paths.get(upload.contentSha1);
  }

  /** Whether all who read this post, or else a profile, could fetch the upload. */
  private isShownIn(post: Post | undefined, { isSecure, controllingPost }: Upload): boolean {
    if (!isSecure) return true;
    const categoryOf = ({ topic }: Post): number => this.forum.topics.get(topic)?.category ?? -1;
    if (!controllingPost) return this.forum.isPrivate || (!!post && !this.access.isOpen(categoryOf(post)));
    const owner = this.forum.posts.get(controllingPost);
    if (!owner || owner.withheld) return false;
    return this.access.isOpen(categoryOf(owner)) || (!!post && categoryOf(post) === categoryOf(owner));
  }

  private take(upload: Upload): boolean {
    const isAtHand = this.pathOf(upload) !== undefined;
    (isAtHand ? this.used : this.missing).add(upload);
    return isAtHand;
  }

  avatar(id: number): number | undefined {
    const upload = this.index.get(id);
    return upload && this.isShownIn(undefined, upload) && this.take(upload) ? id : undefined;
  }

  /** Points a text's uploads at their records. One that the backup lacks is pointed at where it was. */
  relink(text: string, post: Post | undefined): string {
    if (!/upload|original\/|optimized\//.test(text)) return text;
    return text.replace(ADDRESS, (found) => {
      const address = found.replace(/[.,;:!?]{1,9}$/, '');
      const code = SHORT_FORM.exec(address)?.[1];
      const upload = this.index.get(code ? sha1Of(code) : (LONG_FORM.exec(address)?.[1] ?? tailOf(address) ?? ''));
      return upload ? this.linkTo(upload, post) + found.slice(address.length) : found;
    });
  }

  private linkTo(upload: Upload, post: Post | undefined): string {
    if (!this.isShownIn(post, upload)) {
      this.forum.skip('links to secure uploads that not all their readers could open');
      return '#';
    }
    if (this.take(upload)) return archiveLink('file', upload.id);
    if (upload.url.startsWith('//')) return `https:${upload.url}`;
    return this.siteUrl && upload.url.startsWith('/') ? new URL(this.siteUrl).origin + upload.url : upload.url;
  }

  /** To be called when all texts are converted. */
  *records(): Generator<ArchiveRecord> {
    for (const upload of this.used) {
      const { id, name, sha1, url, author, createdAt } = upload;
      const path = this.pathOf(upload);
      yield { type: 'file', id, name, path, author: author || undefined, created_at: momentOf(createdAt) };
      const addresses = [/\/uploads\/.*/.exec(url)?.[0], upload.isSecure && `/secure-uploads/${tailOf(url)}`];
      if (/^[\da-f]{40}$/.test(sha1))
        addresses.push(`/uploads/short-url/${codeOf(sha1)}${/\.\w+$/.exec(url)?.[0] ?? ''}`);
      for (const address of addresses) if (address) yield { type: 'address', path: address, file: id };
    }
    const { size } = this.missing;
    this.forum.skip('uploads that are not in the backup, to which links keep their old address', size);
    this.forum.skip('uploads that no imported post or profile uses', this.forum.uploads.length - this.used.size - size);
  }
}
