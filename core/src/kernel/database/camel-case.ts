/** Renames the columns of a query's rows. */
export function camelCased(rows: Record<string, unknown>[]): Record<string, unknown>[] {
  const names = Object.keys(rows[0] ?? {});
  if (!names.some((name) => name.includes('_'))) return rows;
  const columns = names.map((name) => ({
    name,
    key: name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase()),
  }));
  return rows.map((row) => {
    const renamed: typeof row = {};
    for (const { name, key } of columns) renamed[key] = row[name];
    return renamed;
  });
}
