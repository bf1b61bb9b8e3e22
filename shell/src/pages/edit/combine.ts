import { applyPatch, structuredPatch } from 'diff';

type Value = string | string[];

function combineText(base: string, mine: string, theirs: string): string | undefined {
  if (mine === base || mine === theirs) return theirs;
  // One line of context lets neighbouring paragraphs be edited by different people.
  const patch = structuredPatch('', '', `${base}\n`, `${theirs}\n`, '', '', { context: 1 });
  const combined = applyPatch(`${mine}\n`, patch);
  return combined === false ? undefined : combined.slice(0, -1);
}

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
      ? combineText(original, mine[name] as string, theirs[name] as string)
      : combineLists(original, mine[name] as string[], theirs[name] as string[]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Partial<Values>;
}
