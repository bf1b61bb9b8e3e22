import { isUtf8 } from 'node:buffer';
import { ARCHIVE_RECORDS, ARCHIVE_VERSION, type ArchiveRecord } from '@askloom/sdk/contract';
import { openImportSource } from '@askloom/sdk/server';
import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { messageOf } from '../../../kernel/errors';
import { storable } from '../../../kernel/http';

/** The largest file that an import takes. */
export const FILE_MB = 50;
/** Room for such a file in Base64. */
const LINE_MB = 70;
const NEWLINE = 0x0a;
const UNSTORABLE = /\\u(?:0000|d[89a-f])/i;
/** An empty one of these is a value. Any other is how a spreadsheet leaves a key out. */
const MAY_BE_EMPTY = new Set(['body', 'title', 'name', 'base64']);

/** What is wrong with one line, worded to follow its number. */
export class BadRecord extends Error {}

/** The lines of a file, gzipped or not, as many at a time as have arrived. `onRead` hears how far it has been read. */
export async function* linesOf(file: string, onRead: (bytes: number) => void): AsyncGenerator<Buffer[]> {
  let [unfinished, size]: [Buffer[], number] = [[], 0];
  try {
    const source = await openImportSource(file, { onRead: (_file, bytes) => onRead(bytes) });
    for await (const chunk of source.read(source.name)) {
      const lines: Buffer[] = [];
      let start = 0;
      for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
        const rest = chunk.subarray(start, end);
        lines.push(size > 0 ? Buffer.concat([...unfinished, rest]) : rest);
        [unfinished, size] = [[], 0];
      }
      yield lines;
      unfinished.push(chunk.subarray(start));
      size += chunk.length - start;
      if (size > LINE_MB * 2 ** 20) throw new BadRecord(`the line has more than ${LINE_MB} MB`);
    }
  } catch (error) {
    throw error instanceof BadRecord
      ? error
      : new BadRecord(`the file cannot be read from here on (${messageOf(error)})`);
  }
  yield [Buffer.concat(unfinished)];
}

const ajv = new Ajv({ allowUnionTypes: true, verbose: true });
const checks = new Map<unknown, ValidateFunction<ArchiveRecord>>(
  Object.entries(ARCHIVE_RECORDS).map(([type, schema]) => [type, ajv.compile(schema)]),
);

function describe({ instancePath, keyword, params, message, parentSchema }: ErrorObject, type: string): string {
  const field = `"${instancePath.slice(1).replaceAll('/', '.')}"`;
  if (keyword === 'required') return `the ${type} has no "${String(params.missingProperty)}"`;
  if (keyword === 'additionalProperties') return `"${String(params.additionalProperty)}" is not a key of this ${type}`;
  if (keyword === 'enum') return `${field} must be one of ${(params.allowedValues as unknown[]).join(', ')}`;
  if (keyword === 'pattern' && parentSchema?.title) return `${field} must be ${String(parentSchema.title)}`;
  return `${field} ${message}`;
}

function jsonIn(text: string): Record<string, unknown> {
  try {
    const clean = (_key: string, value: unknown): unknown => (typeof value === 'string' ? storable(value) : value);
    return Object(JSON.parse(text, UNSTORABLE.test(text) ? clean : undefined)) as Record<string, unknown>;
  } catch {
    throw new BadRecord(
      text.startsWith('{"') && !text.endsWith('}')
        ? 'the record is cut short'
        : 'this is not a JSON object on one line',
    );
  }
}

/** Undefined for a blank line. */
export function recordIn(line: Buffer): ArchiveRecord | undefined {
  if (!isUtf8(line)) throw new BadRecord('this is not text in UTF-8');
  // A byte-order mark counts as a space.
  const text = line.toString().trim();
  if (text === '') return undefined;
  const given = jsonIn(text);
  for (const key in given)
    if (given[key] === null || (given[key] === '' && !MAY_BE_EMPTY.has(key))) given[key] = undefined;

  const { type, version } = given;
  const check = checks.get(type);
  if (!check) throw new BadRecord(`"type" must be one of ${[...checks.keys()].join(', ')}`);
  if (type === 'archive' && Number(version) > ARCHIVE_VERSION)
    throw new BadRecord(`an archive of version ${Number(version)} needs a newer release of Askloom`);
  if (check(given)) return given;
  throw new BadRecord(describe(check.errors?.[0] as ErrorObject, String(type)));
}

/** Milliseconds since 1970, or 0 if it is not known. */
export function timeOf(moment?: string): number {
  if (!moment) return 0;
  const time = Date.parse(moment.replace(' ', 'T').replace(/(T[\d:.]+)$/, '$1Z'));
  if (Number.isNaN(time)) throw new BadRecord(`${moment} is not a time that exists`);
  return time > 0 ? time : 0;
}
