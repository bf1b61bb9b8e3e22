// How each importer tells its files, and makes a source of them.
import path from 'node:path';
import { OperatorError } from '../../kernel/errors';
import type { Site } from '../../modules/1-base/site';
import { ARCHIVE, type ImporterEntry, type ImporterOptions, STACK_EXCHANGE, textsOf } from '../importers';
import { archiveSource } from './archive/source';
import type { OpenedFile } from './open-file';
import type { Progress, Source } from './source';
import { stackExchangeSource } from './stack-exchange/source';
import { runTask } from './worker/run-task';

export interface Reading {
  site: Site;
  file: OpenedFile;
  scratch: string;
  progress: Progress;
}

interface Reader {
  recognizes(reading: Reading): Promise<boolean>;
  source(reading: Reading, options: ImporterOptions): Promise<Source>;
}

const shallowestFirst = (files: string[]): string[] =>
  files.toSorted((a, b) => a.split('/').length - b.split('/').length);

const jsonLinesIn = ({ files }: OpenedFile): string[] =>
  files.length === 1 ? files : files.filter((name) => /\.jsonl(\.gz)?$/i.test(name));

async function headerIn(file: OpenedFile): Promise<string | undefined> {
  for (const name of shallowestFirst(jsonLinesIn(file)))
    if (/^\s*\{.*"type"\s*:\s*"archive"/.test((await file.head(name)).toString())) return name;
  return undefined;
}

const archive: Reader = {
  recognizes: async ({ file }) => (await headerIn(file)) !== undefined,
  async source({ file }) {
    // Without a header, the loader says what is wrong with the first line.
    const first = (await headerIn(file)) ?? shallowestFirst(jsonLinesIn(file))[0];
    if (first === undefined) throw new OperatorError(`${file.name} has no .jsonl file, so it is not an archive.`);
    // One in another folder may be an attachment.
    const others = jsonLinesIn(file).filter((name) => name !== first && path.dirname(name) === path.dirname(first));
    const files = [first, ...others].map((name) => path.join(file.root, name));
    return archiveSource({ files, root: path.join(file.root, path.dirname(first)) });
  },
};

const postsIn = ({ files }: OpenedFile): string | undefined =>
  shallowestFirst(files.filter((name) => /(^|\/)posts\.xml$/i.test(name)))[0];

const stackExchange: Reader = {
  recognizes: ({ file }) => Promise.resolve(postsIn(file) !== undefined),
  source({ file }, options) {
    const posts = postsIn(file);
    const dir = posts ? path.join(file.root, path.dirname(posts)) : file.location.path;
    return Promise.resolve(stackExchangeSource(dir, options['source-url']));
  },
};

function pluginReader(importer: ImporterEntry): Reader {
  const { name, title, description, plugin } = importer;
  const [serverFile, text] = [plugin?.serverFile ?? '', textsOf(importer, String)];
  const who = `The importer ${name}`;
  const recognizes: Reader['recognizes'] = ({ site, file, progress }) =>
    runTask(site, who, { kind: 'recognize', source: file.location, serverFile }, progress);
  return {
    recognizes,
    async source(reading, options) {
      const { site, file, scratch, progress } = reading;
      if (!(await recognizes(reading)))
        throw new OperatorError(
          `${file.name} does not look like a file from ${text(title)}. Expected: ${text(description)}`,
        );
      const into = path.join(scratch, 'converted.jsonl');
      await runTask(site, who, { kind: 'convert', source: file.location, serverFile, options, into }, progress);
      return archiveSource({ files: [into], root: file.root, isConverted: file.name });
    },
  };
}

const OWN_READERS = new Map([
  [ARCHIVE, archive],
  [STACK_EXCHANGE, stackExchange],
]);

export function readerOf(importer: ImporterEntry): Reader {
  return OWN_READERS.get(importer) ?? pluginReader(importer);
}
