import { createReadStream } from 'node:fs';
import { MAX_KEY } from '@askloom/sdk/contract';
import { SaxesParser } from 'saxes';
import { OperatorError } from '../../../kernel/errors';
import type { Kind } from '../staging';
import type { FILES } from './tables';

const CHUNK_BYTES = 2 ** 19;
const REFERENCES = /(?:&#(?:x[\da-f]{1,6}|\d{1,7});)+/gi;
const FORBIDDEN = /[^\t\n\r -\ufffd]/g;
/** What the next chunk may complete: a reference, or the first half of a surrogate pair. */
const UNFINISHED = /(?:&#(?:xd[89ab][\da-f]{2}|5[56]\d{3});)?(?:&[#\w]{0,9})?$/i;
const TIME = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d+)?)?$/;

/** Drops the characters that XML forbids, and joins surrogate pairs that were written as two references. */
function legal(xml: string): string {
  return xml.replace(FORBIDDEN, '').replace(REFERENCES, (run) => {
    const codes = run
      .split(';')
      .slice(0, -1)
      .map((reference) => Number(reference.replace('&#', '0')));
    const text = String.fromCodePoint(...codes.filter((code) => code <= 0x10ffff)).toWellFormed();
    return Array.from(text.replace(FORBIDDEN, ''), (character) => `&#${character.codePointAt(0)};`).join('');
  });
}

async function* textOf(file: string, onRead: (bytes: number) => void): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let rest = '';
  for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES }) as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? 'utf-16le' : 'utf-8');
    const text = rest + decoder.decode(chunk, { stream: true });
    rest = UNFINISHED.exec(text.slice(-20))?.[0] ?? '';
    yield legal(text.slice(0, text.length - rest.length));
    onRead(chunk.length);
  }
  yield rest;
}

/** NaN for text that is not of its kind. Times are UTC, though they do not say so. */
function valueOf(kind: Kind, text: string): string | number {
  if (kind === 'text') return text;
  if (text === '') return 0;
  if (kind === 'time') return TIME.test(text.replace(/Z$/, '')) ? Date.parse(text.replace(/(T.*\d)$/, '$1Z')) : NaN;
  return /^-?\d{1,10}$/.test(text) && Math.abs(Number(text)) <= MAX_KEY ? Number(text) : NaN;
}

/** Streams a file's rows in batches. Whatever is wrong with it is told with its name and line. */
export async function* readRows(
  file: string,
  [name, table, required]: (typeof FILES)[number],
  onRead: (bytes: number) => void,
): AsyncGenerator<object[]> {
  const parser = new SaxesParser();
  const fields = Object.entries(table.fields).map(([field, kind]) => ({
    field,
    kind,
    attribute: field.replace(/^./, (mail) => mail.toUpperCase()),
    isRequired: field === 'id' || required.includes(field),
  }));
  let rows: object[] = [];
  let [hasRoot, isAtEnd] = [false, false];
  const fail = (problem: string): never => {
    throw new OperatorError(`${file}, line ${parser.line}: ${problem}. Nothing was imported.`);
  };

  parser.on('error', ({ message }) =>
    fail(
      isAtEnd ? 'the file ends too early' : `this is not well-formed XML (${message.replace(/^\d+:\d+: |\.$/g, '')})`,
    ),
  );
  parser.on('opentag', ({ name: element, attributes }) => {
    const expected = hasRoot ? 'row' : name.toLowerCase();
    if (element.toLowerCase() !== expected) fail(`expected <${expected}> and found <${element}>`);
    if (!hasRoot) return void (hasRoot = true);
    const row: Record<string, string | number> = {};
    for (const { field, kind, attribute, isRequired } of fields) {
      const text = attributes[attribute] ?? '';
      if (isRequired && text === '') fail(`the row has no ${attribute}`);
      row[field] = valueOf(kind, text);
      if (Number.isNaN(row[field])) fail(`${attribute}="${text.slice(0, 40)}" is not a ${kind}`);
    }
    rows.push(row);
  });

  for await (const text of textOf(file, onRead)) {
    parser.write(text);
    yield rows;
    rows = [];
  }
  isAtEnd = true;
  parser.close();
}
