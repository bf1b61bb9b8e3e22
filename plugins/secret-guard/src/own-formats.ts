// The admin's patterns run on RE2, whose time grows only with the length of the text, whatever the pattern.
import { RE2JS } from 're2js';
import type { Format } from './formats';
import type { Settings } from './settings';

/** Many write a pattern as `/…/i`, and mean a line by `^…$`. */
function compile(typed: string): RE2JS {
  const [, source = typed.trim(), flags = ''] = /^\/(.+)\/([gimu]*)$/.exec(typed.trim()) ?? [];
  return RE2JS.compile(source, RE2JS.MULTILINE | (flags.includes('i') ? RE2JS.CASE_INSENSITIVE : 0));
}

/** The key of a message, for a pattern that cannot be used. */
export function problemWith(pattern: string): string | undefined {
  try {
    return compile(pattern).test('') ? 'patterns.too_wide' : undefined;
  } catch {
    return 'patterns.invalid';
  }
}

export function ownFormat({ name, pattern }: Settings['patterns'][number]): Format {
  const compiled = compile(pattern);
  return {
    name,
    find(text) {
      // Telling whether there is a match is much quicker than finding where it is.
      const matcher = compiled.test(text) ? compiled.matcher(text) : undefined;
      return matcher?.find() ? matcher.start() : -1;
    },
  };
}
