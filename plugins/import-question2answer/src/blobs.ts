// Uploaded files, which are in a table or in a folder.
import { archiveLink, type ArchiveRecord } from '@askloom/sdk/server';
import type { Conversion } from './conversion';
import type { Row } from './row';

/** On any host, since a site may have moved and an id is random. */
const ADDRESS = /(?<![^\s"'(<=])[^\s"'()<>?=]{0,300}\?[^\s"'()<>]{0,60}?\bqa_blobid=(\d+)(?:&(?:amp;)?\w+=\w*)*/g;

export class Blobs {
  /** Of the files beside the dump, by the blob's id. */
  private readonly paths = new Map<string, string>();
  private readonly atHand = new Set<string>();
  missing = 0;

  constructor(
    files: string[],
    private readonly conversion: Conversion,
  ) {
    for (const file of files) {
      const id = /(?:^|\/)\d{3}\/(\d+)\.\w*$/.exec(file)?.[1];
      if (id) this.paths.set(id, file);
    }
  }

  note(row: Row): void {
    const id = row.text('blobid');
    if (row.has('content') || this.paths.has(id)) this.atHand.add(id);
    else this.missing++;
  }

  /** For HTML and Markdown. In plain text, the site finds them by their old addresses. */
  relink(text: string): string {
    if (!text.includes('qa_blobid=')) return text;
    return text.replace(ADDRESS, (address, id: string, at: number) => {
      if (!this.atHand.has(id)) return address;
      const isBare = /(^|[^:]\s)$/.test(text.slice(Math.max(0, at - 2), at));
      return isBare ? address : archiveLink('file', id);
    });
  }

  *records(row: Row): Generator<ArchiveRecord> {
    const id = row.text('blobid');
    if (!this.atHand.has(id)) return;
    yield {
      type: 'file',
      id,
      name: row.text('filename') || `${id}.${row.text('format')}`,
      ...(row.has('content') ? { base64: row.bytes('content').toString('base64') } : { path: this.paths.get(id) }),
      author: row.text('userid') || undefined,
      created_at: this.conversion.moment(row.text('created')),
    };
    yield { type: 'address', path: `/blob/${id}`, file: id };
  }
}
