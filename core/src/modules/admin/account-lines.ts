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

/** Whatever follows the second separator is the password, further separators included. */
function cellsOf(text: string, delimiter: string): string[] {
  try {
    const [cells = []] = parse(text, { delimiter, trim: true, relax_quotes: true, ignore_last_delimiters: 3 });
    return cells;
  } catch {
    // A lone quote mark, as a password may begin with, quotes nothing.
    return parse(text, { delimiter, trim: true, quote: false, ignore_last_delimiters: 3 })[0] ?? [];
  }
}

/** A name or a password may hold a separator, so the right one is the one that puts an address second. */
function split(text: string): string[] {
  const readings = SEPARATORS.map((separator) => cellsOf(text, separator));
  return (
    readings.find((cells) => FORMATS.email(cells[1] ?? '')) ?? readings.reduce((a, b) => (b.length > a.length ? b : a))
  );
}

function isHeader(cells: string[]): boolean {
  return cells.length === 3 && !cells.join().includes('@') && /mail|address/i.test(cells[1] ?? '');
}

const fits = (text: string, { min, max }: Range): boolean => lengthOf(text) >= min && lengthOf(text) <= max;

function problemWith({ displayName, email, password }: NewAccount): Message | undefined {
  if (!displayName || !email || !password) return { key: 'bulk.shape' };
  if (!fits(displayName, LIMITS.name)) return { key: 'bulk.name_length', values: LIMITS.name };
  if (!FORMATS.email(email) || !fits(email, LIMITS.email)) return { key: 'validation.format.email' };
  return fits(password, LIMITS.password) ? undefined : { key: 'bulk.password_length', values: LIMITS.password };
}

/** Reads lines of name, address and password, as typed or as pasted from a spreadsheet. */
export function readAccountLines(text: string): AccountLine[] {
  const lines = text.split(/\r\n|\r|\n/).map((content, index) => ({ content: content.trim(), line: index + 1 }));
  const filled = lines.filter(({ content }) => /[^\s,;"]/.test(content));
  if (filled[0] && isHeader(split(filled[0].content))) filled.shift();
  if (filled.length === 0) throw invalid('users', 'bulk.shape');
  if (filled.length > MAX_LINES) throw invalid('users', 'bulk.too_many', { limit: MAX_LINES });

  const firstSeenOn = new Map<string, number>();
  return filled.map(({ content, line }) => {
    const [displayName = '', email = '', password = ''] = split(content);
    const account = { displayName, email, password, line };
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
