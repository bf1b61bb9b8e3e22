// A list of people as it comes from a mail's header, a spreadsheet or a chat.
import { LIMITS } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../../kernel/database';
import { invalid } from '../../../kernel/errors';

const ADDRESS = /[^\s@<>()[\],;:"“”]+@[^\s@<>()[\],;:"“”]+/g;
const SEPARATORS = /[,;\t，；、]/;
const BULLET = /^\s*(?:[-*•]|\d+[.)])\s+/;
const INVISIBLE = /[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g;

const unquoted = (word: string): string => word.replace(/^["'“”‘’\s]+|["'“”‘’\s]+$/g, '');

function namesInCell(cell: string): string[] {
  const text = unquoted(cell);
  // "Ann Lee" is somebody's name, and must not add @ann and @lee.
  return /^(@\S+\s*)+$/.test(text) ? text.split(/\s+/) : [text];
}

const keyOf = (name: string): string => name.replace(/^@/, '').toLowerCase();

/**
 * Beside an address, words describe its owner, as in `Ann Lee <ann@example.org>` or a spreadsheet's row. Only in a list
 * of one line is a lower-case word between commas a username.
 */
function namesInLine(line: string, isOnlyLine: boolean): string[] {
  const cells = line.replace(BULLET, '').split(SEPARATORS);
  const words = line.split(/[\s,;<>()[\]:"“”，；、]+/).map(unquoted);
  const addresses = words.flatMap((word) => (word.length <= LIMITS.email.max && word.match(ADDRESS)) || []);
  if (addresses.length === 0) return cells.flatMap(namesInCell);
  return [
    ...addresses.map((address) => address.replace(/\.$/, '')),
    ...words.filter((word) => /^@[^@]+$/.test(word)),
    ...cells.map((cell) => cell.trim()).filter((cell) => isOnlyLine && /^[a-z0-9._-]+$/.test(cell)),
  ];
}

/** The addresses and usernames in a text, each once, as they were typed. */
export function namesIn(pasted: string): string[] {
  const lines = pasted
    .replace(INVISIBLE, '')
    .trim()
    .split(/[\r\n]+/);
  const names = lines.flatMap((line) => namesInLine(line, lines.length === 1)).filter(Boolean);
  return [...new Map(names.map((name) => [keyOf(name), name])).values()];
}

/** An address that nobody has proved names nobody, since anyone could have signed up with it. */
export async function findPasted(db: Reader, pasted: string): Promise<{ ids: number[]; unknown: string[] }> {
  const names = namesIn(pasted);
  const limit = LIMITS.groupChange.max;
  if (names.length > limit) throw invalid('pasted', 'validation.maxItems', { limit });
  const wanted = isIn(names.map(keyOf));
  const found = await db.query<{ id: number; name: string }>(
    sql`SELECT id, username AS name FROM users WHERE username ${wanted} AND status <> 'deleted'
      UNION ALL SELECT id, email_key FROM users WHERE email_key ${wanted} AND verified AND NOT address_unproven`,
  );
  const known = new Set(found.map(({ name }) => name));
  return { ids: found.map(({ id }) => id), unknown: names.filter((name) => !known.has(keyOf(name))) };
}
