import { FORMATS, type Input, lengthOf, LIMITS, passwordLengthOf, type Range } from '@askloom/sdk/contract';
import { parse } from 'csv-parse/sync';
import { invalid, type Message, Refusal } from '../../../kernel/errors';
import { oneLine } from '../../../kernel/text';
import type { Site } from '../../1-base/site';
import { emailKey, type NewAccount } from '../../2-members/accounts';

const MAX_LINES = 5000;
const MAX_LINES_NAMED = 20;
const SEPARATORS = ['\t', ';', ','];

type AccountLine = NewAccount & { line: number };

export function badLine(line: number, problem: Message): Refusal {
  return new Refusal('error.user.bad_line', { field: 'users', values: { line, problem } });
}

interface TextLine {
  content: string;
  line: number;
}

/** Which cell holds what, and how many cells a line has. */
interface Layout {
  /** One cell, or those of a first and a last name. */
  name: number[];
  email: number;
  password: number;
  width: number;
}

const USUAL: Layout = { name: [0], email: 1, password: 2, width: 3 };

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

interface Reading {
  account: NewAccount;
  /** The password took further cells, which may have been meant as columns. */
  spills: boolean;
}

/** A name or a password may hold a separator, so the right one is the one that puts an address in its place. */
function readLine(text: string, layout: Layout, isPadded: boolean): Reading {
  const ways = SEPARATORS.map((separator) => {
    const content = isPadded ? text.replace(new RegExp(`(?<!${separator})${separator}+\\s*$`), '') : text;
    return { separator, content, cells: cellsOf(content, separator, layout.width) };
  });
  const way = ways.find(({ cells }) => FORMATS.email(cells[layout.email] ?? ''));
  const cells = way?.cells ?? widest(ways.map((each) => each.cells));
  const displayName = layout.name.map((index) => cells[index] ?? '').join(' ');
  return {
    account: {
      // Text from a web page or a fixed-width export has no-break spaces and runs of them.
      displayName: oneLine(displayName),
      email: cells[layout.email] ?? '',
      password: cells[layout.password] ?? '',
    },
    spills: !!way && layout.password === layout.width - 1 && cellsOf(way.content, way.separator).length > layout.width,
  };
}

const NAME_TITLE = /^((display|full|first|last|given|family|sur|fore|user|nick).?)?name\b/i;

/** A line with a mistyped address has no `@` either, and may well hold the words, as in `eve, bad-address, password-1`. */
function areTitles(cells: string[]): boolean {
  const has = (title: RegExp): boolean => cells.some((cell) => title.test(cell));
  return has(NAME_TITLE) || (has(/(^|\s)(e-?)?mail\b[^.]*$|^address$/i) && has(/^\D*\b(pass|pwd?\b)\D*$/i));
}

/** The layout that a header row gives, or undefined for any other line. */
function layoutIn({ content, line }: TextLine): Layout | undefined {
  const cells = widest(SEPARATORS.map((separator) => cellsOf(content, separator)));
  /** The column that has the first of these titles to appear. */
  const find = (...titles: RegExp[]): number | undefined =>
    titles.map((title) => cells.findIndex((cell) => title.test(cell))).find((index) => index >= 0);

  const email = find(/^e-?mail$/i, /mail/i, /address/i);
  if (content.includes('@') || cells.length < USUAL.width || email === undefined || !areTitles(cells)) return undefined;

  const password = find(/^password$/i, /password/i, /pass(?!port)|^pwd?$/i);
  const whole = find(/^((display|full).?)?name$/i);
  const parts = [find(/(first|given|fore).?name/i), find(/(last|family|sur).?name/i)].filter((at) => at !== undefined);
  const others = cells.flatMap((cell, index) => (cell && index !== email && index !== password ? index : []));
  const single = whole ?? (others.length === 1 ? others[0] : find(/user.?name/i, /name/i));
  const name = whole === undefined && parts.length === 2 ? parts : single !== undefined && [single];
  if (!name || password === undefined) throw badLine(line, { key: 'bulk.header' });
  return { name, email, password, width: cells.length };
}

const fits = (text: string, { min, max }: Range): boolean => lengthOf(text) >= min && lengthOf(text) <= max;

function problemWith({ displayName, email, password }: NewAccount, passwordLength: Range): Message | undefined {
  if (!displayName) return { key: 'bulk.no_name' };
  // Nothing was taken for a separator, so no one field is at fault.
  if (!email && !password) return { key: 'bulk.shape' };
  if (!email) return { key: 'bulk.no_email' };
  if (!fits(displayName, LIMITS.name)) return { key: 'bulk.name_length', values: LIMITS.name };
  if (!FORMATS.email(email) || !fits(email, LIMITS.email)) return { key: 'validation.format.email' };
  if (!password) return { key: 'bulk.no_password' };
  if (password.includes('\t')) return { key: 'bulk.more_columns' };
  return fits(password, passwordLength) ? undefined : { key: 'bulk.password_length', values: { ...passwordLength } };
}

/** Says what is wrong with the first line, and names the others, so that a long list is put right in one go. */
function badLines({ line, problem }: { line: number; problem: Message }, others: number[]): Refusal {
  if (others.length === 0) return badLine(line, problem);
  const lines = others.slice(0, MAX_LINES_NAMED).join(', ') + (others.length > MAX_LINES_NAMED ? ', …' : '');
  return badLine(line, { key: 'bulk.other_lines', values: { problem, lines } });
}

/** Reads lines of name, address and password, as typed or as pasted from a spreadsheet. */
export function readAccountLines(
  { settings }: Site,
  { users: text, namesakes = [] }: Input<'POST admin/users'>,
): AccountLine[] {
  const lines = text.split(/\r\n|\r|\n/).map((content, index) => ({
    content: content.replace(/^[^\S\t]+/, '').trimEnd(),
    line: index + 1,
  }));
  const filled = lines.filter(({ content }) => /[^\s,;"]/.test(content));
  const header = filled[0] && layoutIn(filled[0]);
  if (header) filled.shift();
  if (filled.length === 0) throw invalid('users', 'bulk.shape');
  if (filled.length > MAX_LINES) throw invalid('users', 'bulk.too_many', { limit: MAX_LINES });

  // Some programs end every line with a separator.
  const isPadded = filled.length > 1 && filled.every(({ content }) => /[,;]$/.test(content));
  // Under a header, a tab at the start stands for an empty cell.
  const readings = filled.map(({ content, line }) => ({
    line,
    ...readLine(header ? content : content.trim(), header ?? USUAL, isPadded),
  }));
  // One password may hold a separator. When they all seem to, it is more likely another column.
  const allSpill = readings.length > 2 && readings.every(({ spills }) => spills);
  const unclear = readings.find(({ spills, account }) => spills && (allSpill || /^".*"\s*[,;]/.test(account.password)));
  if (unclear) throw badLine(unclear.line, { key: 'bulk.more_columns' });

  const firstSeenOn = new Map<string, number>();
  const repetitionIn = ({ email }: NewAccount, line: number): Message | undefined => {
    const first = firstSeenOn.get(emailKey(email));
    if (first) return { key: 'bulk.repeated_address', values: { line: first } };
    firstSeenOn.set(emailKey(email), line);
    return undefined;
  };
  const [first, ...others] = readings.flatMap(({ account, line }) => {
    const problem = problemWith(account, passwordLengthOf(settings.current.login)) ?? repetitionIn(account, line);
    return problem ? { line, problem } : [];
  });
  if (first)
    throw badLines(
      first,
      others.map(({ line }) => line),
    );
  const chosen = new Map(namesakes.map(({ line, user_id: id }) => [line, Number(id)]));
  return readings.map(({ account, line }) => ({ ...account, line, existingId: chosen.get(line) }));
}
