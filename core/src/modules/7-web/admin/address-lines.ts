// A pasted list of names with addresses, as it comes from a spreadsheet, a CSV file or a mail's header.
import { parse } from 'csv-parse/sync';
import { FORMATS, LIMITS } from '@askloom/sdk/contract';
import { invalid } from '../../../kernel/errors';

const SEPARATORS = ['\t', ';', ',', '|', '，', '；'];
const LONGEST_LINE = 2000;
const MOST_CELLS = 12;

const BULLET = /^ *(?:[-*•]|\d+[.)]) +/;
const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
const WORD_BREAK = /[\s,;|<>()[\]:="“”，；]+/;
/** Between the people of a mail's header. */
const AFTER_ANGLE = /(?<=@[^\s<>@]{1,255}>)\s*[,;]?\s*(?=[^<>]+<[^\s<>@]+@)/;
const MAIL_TITLE = /(^|[\s_])(e-?)?mail|^address$|邮箱/i;
const USERNAME_TITLE = /^(user.?name|login|handle|用户名)$/i;
const NAME_TITLE =
  /^((display|full|real|first|last|given|family|sur|fore|nick).?)?name$|^(user|member|person|姓名|名字)$/i;

export interface AddressLine {
  line: number;
  /** One, if all is well. */
  addresses: string[];
  /** The other cells, each of which may be a name or a part of one. A username is marked with `@`. */
  cells: string[];
}

const tidy = (cell: string): string => cell.replace(/\s+/g, ' ').replace(/^[ "'“”‘’:=<>–—-]+|[ "'“”‘’:=<>–—-]+$/g, '');

function splitAt(text: string, delimiter: string): string[] {
  try {
    return parse(text, { delimiter, trim: true, relax_quotes: true })[0] ?? [];
  } catch {
    // Text after a closing quote, as in `"Lee, Ann" <ann@example.org>`.
    return parse(text, { delimiter, trim: true, quote: false })[0] ?? [];
  }
}

/** By the first separator that divides it. The earlier ones are the less likely to be part of a name. */
function cellsOf(text: string): string[] {
  const ways = SEPARATORS.filter((one) => text.includes(one)).map((one) => splitAt(text, one));
  return ways.find((cells) => cells.length > 1) ?? [text];
}

function addressesIn(text: string): string[] {
  const words = text.split(WORD_BREAK).map((word) => word.replace(/^['‘’]+|['‘’.]+$/g, ''));
  const addresses = words.filter((word) => word.length <= LIMITS.email.max && FORMATS.email(word));
  return [...new Map(addresses.map((address) => [address.toLowerCase(), address])).values()];
}

function nameIn(cell: string): string {
  const rest = addressesIn(cell).reduce(
    (text, address) => text.replaceAll(`${address}.`, '').replaceAll(address, ''),
    cell,
  );
  return tidy(rest.replace(/mailto:/gi, '').replace(/[<([]\s*[>)\]]\.?/g, ''));
}

/** The titles of a header row, or undefined for any other line. */
function titlesIn(text: string): string[] | undefined {
  const titles = cellsOf(text).map(tidy);
  return !text.includes('@') && titles.length > 1 && titles.some((title) => MAIL_TITLE.test(title))
    ? titles
    : undefined;
}

/** Under a header that says where names are, no other column is taken for one. */
function readLine(text: string, titles: string[] = []): Omit<AddressLine, 'line'> {
  const cells = cellsOf(text);
  const isName = (title = ''): boolean => NAME_TITLE.test(title) || USERNAME_TITLE.test(title);
  const isLaidOut = titles.some(isName) && cells.length > 1 && cells.length <= titles.length;
  const names = cells.flatMap((cell, column) => {
    const [name, title = ''] = [nameIn(cell), titles[column]];
    if (!/[\p{L}\p{N}]/u.test(name) || (isLaidOut && !isName(title))) return [];
    return isLaidOut && USERNAME_TITLE.test(title) ? name.replace(/^@?/, '@') : name;
  });
  const own = titles.findIndex((title) => /^(e-?)?mail(.?address)?$/i.test(title));
  const addresses = addressesIn(isLaidOut && own >= 0 ? (cells[own] ?? '') : text);
  return { addresses, cells: names.slice(0, MOST_CELLS) };
}

export function readAddressLines(pasted: string): AddressLine[] {
  const limit = LIMITS.addressLines.max;
  const entries = pasted
    .replace(INVISIBLE, '')
    .split(/\r\n|\r|\n/)
    .flatMap((text, index) => text.split(AFTER_ANGLE, limit + 1).map((part) => ({ line: index + 1, text: part })))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text) && !/^"?sep=.{1,2}$/.test(text));
  if (entries.length > limit) throw invalid('pasted', 'addresses.too_many', { limit });
  const long = entries.find(({ text }) => text.length > LONGEST_LINE);
  if (long) throw invalid('pasted', 'addresses.long_line', { line: long.line });

  const first = entries.findIndex(({ text }) => addressesIn(text).length > 0);
  if (first < 0) throw invalid('pasted', 'addresses.none');
  // Whatever stands above the header is the sheet's title.
  const header = entries.slice(0, first).findLastIndex(({ text }) => titlesIn(text));
  const headerText = entries[header]?.text ?? '';
  const titles = titlesIn(headerText);
  return entries
    .slice(header + 1)
    .filter(({ text }) => text !== headerText)
    .map(({ line, text }) => ({ line, ...readLine(text.replace(BULLET, ''), titles) }));
}
