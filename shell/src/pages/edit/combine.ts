import { mergeText } from './merge-text';

type Value = string | string[];

function combineLists(base: string[], mine: string[], theirs: string[]): string[] {
  const isKept = (item: string): boolean => !base.includes(item) || (mine.includes(item) && theirs.includes(item));
  return [...new Set([...mine, ...theirs])].filter(isKept);
}

/** Both edits of the same values in one. A value in which they change the same lines is left out. */
export function combine<Values extends Record<string, Value>>(
  base: Values,
  mine: Values,
  theirs: Values,
): Partial<Values> {
  const entries = Object.entries(base).map(([name, original]) => [
    name,
    typeof original === 'string'
      ? mergeText(original, mine[name] as string, theirs[name] as string)
      : combineLists(original, mine[name] as string[], theirs[name] as string[]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Partial<Values>;
}
