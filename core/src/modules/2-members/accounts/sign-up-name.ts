import { lengthOf, LIMITS } from '@askloom/sdk/contract';
import { invalid, Refusal } from '../../../kernel/errors';
import { usernameForAnyScript } from './usernames';

const NOT_LATIN = /[^A-Za-z0-9 ._-]/u;
/** Names in other scripts also need apostrophes, dots between their parts, wide spaces and joiners. */
const NOT_ANY_SCRIPT = /[^\p{L}\p{M}\p{N} ._'’·・་\u3000\p{Join_Control}-]/u;

/** One that cannot be seen is named by its number. */
function shown(character: string): string {
  const number = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return /[\p{C}\p{Z}\p{M}]/u.test(character) ? `U+${number}` : character;
}

/** The names of an account whose owner typed this into the field `name`. */
export function namesFor(
  typed: string,
  { anyScript, forStaff }: { anyScript: boolean; forStaff?: boolean },
): { username: string; displayName: string } {
  const displayName = typed.normalize('NFC').trim();
  const [wrong] = (anyScript ? NOT_ANY_SCRIPT : NOT_LATIN).exec(displayName) ?? [];
  if (wrong)
    throw invalid('name', anyScript ? 'validation.name_any' : 'validation.name_latin', { character: shown(wrong) });
  if (lengthOf(displayName) < LIMITS.name.min)
    throw invalid('name', 'validation.minLength', { limit: LIMITS.name.min });

  const username = usernameForAnyScript(displayName, { forStaff });
  if (!username) throw new Refusal('error.user.username_invalid', { field: 'name' });
  return { username, displayName };
}
