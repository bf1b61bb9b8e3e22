import { FORMATS, lengthOf, LIMITS, type Range } from '@askloom/sdk/contract';
import { parse } from 'csv-parse/sync';
import { invalid, Refusal, type Message } from '../../kernel/errors';
import { emailKey, type NewAccount } from '../accounts';

const MAX_LINES = 5000;
const SEPARATORS = ['\t', ';', ','];

export type AccountLine = NewAccount & { line: number };

export function badLine(line: number, problem: Message): Refusal {
  return new Refusal('error.user.bad_line', { field: 'users', values: { line, problem } });
}

/** Which cell holds what, and how many cells a line has. */
interface Layout {
  name: number;
  email: number;
  password: number;
  width: number;
}

const USUAL: Layout = { name: 0, email: 1, password: 2, width: 3 };

/** The last cell takes the rest of the line, further separators included, as a password may hold them. */
function cellsOf(text: string, delimiter: string, width = 0): string[] {
  const options = { delimiter, trim: true, ignore_last_delimiters: width };
  try {
    return parse(text, { ...options, relax_quotes: true })[0] ?? [];
  } catch {
    // A lone quote mark, as a password may begin with, quotes nothing.
    return parse(text, { ...options, quote: false })[0] ?? [];
  }
}

const widest = (readings: string[][]): string[] => readings.reduce((a, b) => (b.length > a.length ? b : a));

/** A name or a password may hold a separator, so the right one is the one that puts an address in its place. */
function accountIn(text: string, layout: Layout): NewAccount {
  const readings = SEPARATORS.map((separator) => cellsOf(text, separator, layout.width));
  const cells = readings.find((reading) => FORMATS.email(reading[layout.email] ?? '')) ?? widest(readings);
  return {
    displayName: cells[layout.name] ?? '',
    email: cells[layout.email] ?? '',
    password: cells[layout.password] ?? '',
  };
}

/** The layout that a header row gives, or undefined for any other line. */
function layoutIn(text: string): Layout | undefined {
  const cells = widest(SEPARATORS.map((separator) => cellsOf(text, separator)));
  const [name = -1, email = -1, password = -1] = [/name/i, /mail|address/i, /pass/i].map((word) =>
    cells.findIndex((cell) => word.test(cell)),
  );
  if (text.includes('@') || cells.length < USUAL.width || email < 0) return undefined;
  return { ...(name < 0 || password < 0 ? USUAL : { name, email, password }), width: cells.length };
}

const fits = (text: string, { min, max }: Range): boolean => lengthOf(text) >= min && lengthOf(text) <= max;

function problemWith({ displayName, email, password }: NewAccount): Message | undefined {
  if (!displayName || !email || !password || password.includes('\t')) return { key: 'bulk.shape' };
  if (!fits(displayName, LIMITS.name)) return { key: 'bulk.name_length', values: LIMITS.name };
  if (!FORMATS.email(email) || !fits(email, LIMITS.email)) return { key: 'validation.format.email' };
  return fits(password, LIMITS.password) ? undefined : { key: 'bulk.password_length', values: LIMITS.password };
}

/** Reads lines of name, address and password, as typed or as pasted from a spreadsheet. */
export function readAccountLines(text: string): AccountLine[] {
  const lines = text.split(/\r\n|\r|\n/).map((content, index) => ({ content: content.trim(), line: index + 1 }));
  const filled = lines.filter(({ content }) => /[^\s,;"]/.test(content));
  const header = filled[0] && layoutIn(filled[0].content);
  if (header) filled.shift();
  // Some programs end every line with a separator.
  const trailing = filled.length > 1 && filled.every(({ content }) => /[,;]$/.test(content));
  const layout = header ?? { ...USUAL, width: USUAL.width + Number(trailing) };
  if (filled.length === 0) throw invalid('users', 'bulk.shape');
  if (filled.length > MAX_LINES) throw invalid('users', 'bulk.too_many', { limit: MAX_LINES });

  const firstSeenOn = new Map<string, number>();
  return filled.map(({ content, line }) => {
    const account = { ...accountIn(content, layout), line };
    const { displayName, email } = account;
    const problem = problemWith(account);
    if (problem) throw badLine(line, problem);

    for (const [what, value] of Object.entries({ name: displayName.toLowerCase(), address: emailKey(email) })) {
      const first = firstSeenOn.get(`${what} ${value}`);
      if (first) throw badLine(line, { key: `bulk.repeated_${what}`, values: { line: first } });
      firstSeenOn.set(`${what} ${value}`, line);
    }
    return account;
  });
}
