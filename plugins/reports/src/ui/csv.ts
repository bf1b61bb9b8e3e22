export type Cell = string | number | null;

/** Without it, Excel takes the file for one in the computer's legacy encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

/**
 * Where a spreadsheet would start a formula, with these signs or their full-width forms. That is at the start of the
 * text, and also after a separator or a line break: where Excel separates by semicolons, it ignores the quotes of
 * every cell but a row's first.
 */
const FORMULA_START = /(?<=^|[;,\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;

function textOf(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  return `"${cell.replace(FORMULA_START, "'").replaceAll('"', '""')}"`;
}

/** Numbers stay numbers, negative ones too. Text stays text. */
export function csvOf(rows: Cell[][]): string {
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(textOf).join(',')}\r\n`).join('');
}

export function download(name: string, rows: Cell[][]): void {
  const href = URL.createObjectURL(new Blob([csvOf(rows)], { type: 'text/csv;charset=utf-8' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Safari reads it only after the click has been handled.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
