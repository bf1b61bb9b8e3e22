// A list of people as it comes from a mail's header, a spreadsheet or a chat.
import { foldText, LIMITS } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';

const ADDRESS = /[^\s@<>()[\],;:"“”]+@[^\s@<>()[\],;:"“”]+/g;
const SEPARATORS = /[,;\t，；、]/;
const PLAIN_ENTRY = /^(?:[a-z0-9._-]*|[^\s@]*@\S+)$/;
const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const INVISIBLE = /[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g;

const unquoted = (word: string): string => word.replace(/^["'“”‘’\s]+|["'“”‘’\s]+$/g, '');

function namesInCell(cell: string): string[] {
  const text = unquoted(cell);
  // "Ann Lee" is somebody's name, and must not add @ann and @lee.
  return /^(@\S+\s*)+$/.test(text) ? text.split(/\s+/) : [text];
}

const keyOf = (name: string): string => name.replace(/^@/, '').toLowerCase();

interface Pasted {
  /** Addresses and usernames. */
  names: string[];
  /** What stands beside an address, and most likely describes its owner, as the cells of a spreadsheet's row do. */
  beside: string[];
}

/** Only a list of one line, with nothing in it but addresses and lower-case words, can mix the two. */
function readLine(line: string, isOnlyLine: boolean): Pasted {
  const cells = line.replace(BULLET, '').split(SEPARATORS);
  const words = line.split(/[\s,;<>()[\]:"“”，；、]+/).map(unquoted);
  const addresses = words.flatMap((word) => (word.length <= LIMITS.email.max && word.match(ADDRESS)) || []);
  if (addresses.length === 0) return { names: cells.flatMap(namesInCell), beside: [] };

  const names = [
    ...addresses.map((address) => address.replace(/\.$/, '')),
    ...words.filter((word) => /^@[^@]+$/.test(word)),
  ];
  const others = cells.map(unquoted).filter((cell) => !cell.includes('@'));
  const isMixedList = isOnlyLine && cells.every((cell) => PLAIN_ENTRY.test(cell.trim()));
  return isMixedList ? { names: [...names, ...others], beside: [] } : { names, beside: others };
}

const distinct = (names: string[]): string[] => [
  ...new Map(names.filter(Boolean).map((name) => [keyOf(name), name])).values(),
];

/** Each entry once, as it was typed. */
export function readPasted(pasted: string): Pasted {
  const lines = pasted
    .replace(INVISIBLE, '')
    .trim()
    .split(/[\r\n]+/);
  const read = lines.map((line) => readLine(line, lines.length === 1));
  return {
    names: distinct(read.flatMap(({ names }) => names)),
    beside: distinct(read.flatMap(({ beside }) => beside)),
  };
}

/** Those of these words that name a member, but none of the members who were found otherwise. */
async function namingOthers(db: Reader, words: string[], foundIds: number[]): Promise<string[]> {
  const foldedKeyOf = (word: string): string => foldText(keyOf(word));
  const wanted = isIn(words.map(foldedKeyOf));
  const people = await db.query<{ id: number; username: string; displayNameKey: string }>(
    sql`SELECT id, username, display_name_key FROM users
      WHERE (username ${wanted} OR display_name_key ${wanted}) AND status <> 'deleted'`,
  );
  const found = new Set(foundIds);
  const namesOf = (some: typeof people): Set<string> =>
    new Set(some.flatMap((one) => [one.username, one.displayNameKey]));
  const [named, own] = [namesOf(people), namesOf(people.filter(({ id }) => found.has(id)))];
  return words.filter((word) => named.has(foldedKeyOf(word)) && !own.has(foldedKeyOf(word)));
}

/**
 * An address that nobody has proved names nobody, since anyone could have signed up with it. A word beside an address
 * adds nobody, but is handed back if it could have been meant to.
 */
export async function findPasted(db: Reader, pasted: string): Promise<{ ids: number[]; unknown: string[] }> {
  const { names, beside } = readPasted(pasted);
  const limit = LIMITS.groupChange.max;
  if (names.length > limit) throw invalid('pasted', 'validation.maxItems', { limit });
  const wanted = isIn(names.map(keyOf));
  const found = await db.query<{ id: number; name: string }>(
    sql`SELECT id, username AS name FROM users WHERE username ${wanted} AND status <> 'deleted'
      UNION ALL SELECT id, email_key FROM users WHERE email_key ${wanted} AND verified AND NOT address_unproven`,
  );
  const known = new Set(found.map(({ name }) => name));
  const ids = found.map(({ id }) => id);
  const doubtful = beside.length > 0 ? await namingOthers(db, beside, ids) : [];
  return { ids, unknown: [...names.filter((name) => !known.has(keyOf(name))), ...doubtful] };
}
