/** The values that differ from those that a form began with. Sending only these keeps another admin's changes to the rest. */
export function changesFrom<Values extends object>(before: Values, after: Values): Partial<Values> {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(before[key as keyof Values]);
  return Object.fromEntries(Object.entries(after).filter(differs)) as Partial<Values>;
}
