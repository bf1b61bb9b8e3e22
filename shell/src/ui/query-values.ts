/** The page that an address asks for. Nonsense counts as the first. */
export function pageIn(query: URLSearchParams, key = 'page'): number {
  const page = Number(query.get(key));
  return Number.isInteger(page) && page >= 1 ? Math.min(page, 1_000_000) : 1;
}

/** One of the choices, and the first for anything else. */
export function choiceIn<Choice extends string>(
  query: URLSearchParams,
  key: string,
  choices: readonly [Choice, ...Choice[]],
): Choice {
  return choices.find((choice) => choice === query.get(key)) ?? choices[0];
}

/** The `name:value` filters in an address, if it has any. */
export function fieldFiltersIn(query: URLSearchParams): string[] | undefined {
  const filters = query.getAll('field').filter(Boolean);
  return filters[0] ? filters : undefined;
}
