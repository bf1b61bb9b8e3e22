// The admin's patterns run on RE2, whose time grows only with the length of the text, whatever the pattern.
import { RE2JS } from 're2js';
import type { Format } from './formats';
import type { Settings } from './settings';

/** The key of a message, for a pattern that cannot be used. */
export function problemWith(pattern: string): string | undefined {
  try {
    return RE2JS.compile(pattern.trim()).test('') ? 'patterns.too_wide' : undefined;
  } catch {
    return 'patterns.invalid';
  }
}

export function ownFormat({ name, pattern }: Settings['patterns'][number]): Format {
  const compiled = RE2JS.compile(pattern.trim());
  return {
    name,
    find(text) {
      // Telling whether there is a match is much quicker than finding where it is.
      const matcher = compiled.test(text) ? compiled.matcher(text) : undefined;
      return matcher?.find() ? matcher.start() : -1;
    },
  };
}
