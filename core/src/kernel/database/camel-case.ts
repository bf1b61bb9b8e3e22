/** Renames the columns of a query's rows. */
export function camelCased(rows: Record<string, unknown>[]): Record<string, unknown>[] {
  const names = Object.keys(rows[0] ?? {});
  if (!names.some((name) => name.includes('_'))) return rows;
  const keys = names.map((name) => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()));
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [keys[index], row[name]])) as typeof row);
}
