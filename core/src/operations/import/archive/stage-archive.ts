import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { type ArchiveRecord, FORMATS, OLD_SITE_LIMITS } from '@askloom/sdk/contract';
import { OperatorError } from '../../../kernel/errors';
import { OldSite, type Rule } from '../../../modules/7-web/old-addresses';
import type { Report } from '../report';
import type { Progress } from '../source';
import type { Staging } from '../staging';
import { BadRecord, linesOf, recordIn } from './read-records';
import { type Entry, entries, references } from './tables';
import { Targets, urlsOrNowhere } from './targets';
import { EntryMaker } from './to-entries';

const MOST = { notes: 200, reasons: 500 };

export interface ArchiveFiles {
  /** JSON Lines, gzipped or not. The first begins with the header. */
  files: string[];
  /** The folder that the paths of `file` records start from. */
  root: string;
  /** The name of the file that an importer has made these from. */
  isConverted?: string;
}

/** What an archive says about itself. */
interface About {
  header: ArchiveRecord<'archive'>;
  urls: string[];
  rules: Rule[];
}

export function refusal(
  { files, root, isConverted }: ArchiveFiles,
  place: Pick<Entry, 'file' | 'line'>,
  problem: string,
): OperatorError {
  const file = files[place.file] ?? '';
  const name = isConverted
    ? `The archive that was made from ${isConverted}`
    : path.relative(root, file).replace(/^\.\..*/, path.basename(file));
  return new OperatorError(`${name}, line ${place.line}: ${problem}. Nothing was imported.`);
}

function aboutIn(header: ArchiveRecord): About {
  if (header.type !== 'archive') throw new BadRecord('an archive begins with {"type":"archive","version":1}');
  const urls = header.urls?.map((url) => url.trim().replace(/\/+$/, '')) ?? [];
  const wrong = urls.find((url) => !FORMATS['site-url'](url));
  if (wrong !== undefined) throw new BadRecord(`"${wrong}" is not a site's address, such as https://example.org`);
  return { header, urls, rules: [] };
}

/** Takes the records that follow the header. */
class Reader {
  hasEnded = false;

  constructor(
    readonly about: About,
    readonly maker: EntryMaker,
    private readonly report: Report,
  ) {}

  async read(record: ArchiveRecord, place: Pick<Entry, 'file' | 'line'>): Promise<void> {
    const { about, report } = this;
    if (record.type === 'archive') throw new BadRecord('an archive has only one header');
    else if (record.type === 'end') this.hasEnded = true;
    else if (record.type === 'note') report.notes.push(...(report.notes.length < MOST.notes ? [record.text] : []));
    else if (record.type === 'skipped') {
      const hasRoom = Object.hasOwn(report.skipped, record.what) || Object.keys(report.skipped).length < MOST.reasons;
      report.leaveOut(hasRoom ? record.what : 'other things', record.count);
    } else if (record.type !== 'address_rule') await this.maker.add(record, place);
    else if (about.rules.push({ from: record.from, to: record.to }) > OLD_SITE_LIMITS.rules)
      throw new BadRecord(`an archive has at most ${OLD_SITE_LIMITS.rules} address rules`);
  }
}

/** Checks each record by itself, and stages it. */
export async function stageArchive(
  given: ArchiveFiles,
  staging: Staging,
  report: Report,
  progress: Progress,
): Promise<About> {
  const root = await realpath(given.root);
  let [done, total] = [0, 0];
  for (const file of given.files) total += (await stat(file)).size;
  for (const table of [entries, references]) await staging.create(table);

  const readerFor = (about: About): Reader => {
    const targets = new Targets(staging, new OldSite(urlsOrNowhere(about.urls), []));
    const skipsOrphans = about.header.skip_orphans ?? false;
    return new Reader(about, new EntryMaker({ root, scratch: staging.dir, skipsOrphans, targets, report }), report);
  };
  let reader: Reader | undefined;
  let place = { file: 0, line: 1 };
  // One chunk is stored while the next is read.
  let storing: Promise<unknown> = Promise.resolve();
  try {
    for (const [index, file] of given.files.entries()) {
      place = { file: index, line: 1 };
      const before = done;
      for await (const lines of linesOf(file, (bytes) => progress('Reading', (done = before + bytes), total))) {
        for (const line of lines) {
          const record = recordIn(line);
          if (record) staging.hash.update(JSON.stringify(record));
          if (record && reader) await reader.read(record, place);
          else if (record) reader = readerFor(aboutIn(record));
          place.line += 1;
        }
        await storing;
        const made = reader?.maker.take();
        if (made) storing = Promise.all([staging.add(entries, made.entries), staging.add(references, made.references)]);
        storing.catch(() => undefined);
      }
      place.line -= 1;
    }
    if (!reader) throw new BadRecord('the file is empty');
    if (reader.about.header.has_end && !reader.hasEnded) throw new BadRecord('the archive is cut short');
  } catch (error) {
    throw error instanceof BadRecord ? refusal(given, place, error.message) : error;
  } finally {
    await storing;
  }
  await staging.index(entries);
  return reader.about;
}
