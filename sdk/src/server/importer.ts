import type { ArchiveRecord } from '../contract';

/** What the admin gave: one file, or the files in a folder, zip, tar or 7z. */
export interface ImportSource {
  /** The name of the file or folder. */
  name: string;
  /** Sorted paths with forward slashes. A folder that encloses them all is left out. */
  files: string[];
  /** A file's bytes, unzipped if it is gzipped. It can be read any number of times, and need not be read to its end. */
  read(file: string): AsyncIterable<Buffer>;
  /** The first 64 KB of those. */
  head(file: string): Promise<Buffer>;
}

/** Turns another product's files into an archive. It runs in a process of its own, and has no `host`. */
export interface Importer {
  /** Whether the files look like its own, by their names or their heads. It must be quick. */
  recognizes(source: ImportSource): boolean | Promise<boolean>;
  /**
   * Yields the header and then the other records. The same source and options must give the same records, so that an
   * import can resume. A `file` record's `path` is one of `source.files`.
   */
  convert(source: ImportSource, options: Record<string, string | undefined>): AsyncIterable<ArchiveRecord>;
}

/** An importer throws this to refuse a source. The admin sees the message, which should name the file. */
export class ImportError extends Error {
  override readonly name = 'ImportError';
}
