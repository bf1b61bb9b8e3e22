import { isUtf8 } from 'node:buffer';
import type { Decode } from './row';

/** MySQL's names, and the same sets' for a TextDecoder. Those in which a character can end in a backslash are absent. */
const CHARACTER_SETS: [RegExp, string][] = [
  [/^(utf8\w*|binary|ascii)$/, 'utf-8'],
  [/^(latin[125]|cp125\d|cp866|greek|hebrew|gb2312)$/, '$1'],
  [/^koi8([ru])$/, 'koi8-$1'],
  [/^(euckr)$/, 'euc-kr'],
  [/^(ujis)$/, 'euc-jp'],
];

/** MySQL's three-byte utf8 lets these in. */
const SURROGATES = /\xED[\xA0-\xBF][\x80-\xBF]/g;

const ADVICE = 'Dump it again with --default-character-set=utf8mb4';

export function decoderOf(name: string, fail: (problem: string) => never): Decode {
  const [names, label] =
    CHARACTER_SETS.find(([pattern]) => pattern.test(name)) ?? fail(`is in the character set ${name}. ${ADVICE}`);
  if (label === 'utf-8') {
    return (bytes) =>
      isUtf8(bytes) || isUtf8(Buffer.from(bytes.toString('latin1').replace(SURROGATES, ''), 'latin1'))
        ? bytes.toString()
        : fail(`has text that is not UTF-8, and declares no other character set. ${ADVICE}`);
  }
  const decoder = new TextDecoder(name.replace(names, label));
  // Without `stream`, some releases of Node.js take MySQL's latin1 for ISO 8859-1, which has no € or curly quotes.
  return (bytes) => decoder.decode(bytes, { stream: true }) + decoder.decode();
}
