// What word processors, spreadsheets, browsers and IDEs put on the clipboard, as plain HTML.
import { nestLists } from './pasted-lists';
import { gatherCode, hasProse, joinMarks, keepLines, markByStyle } from './pasted-styles';

const TAG = /<[a-z](?:"[^"]*"|'[^']*'|[^"'<>])*>/gi;
const FORMATTING =
  'a[href], b, strong, i, em, s, del, code, h1, h2, h3, h4, h5, h6, li, blockquote, td + td, tr + tr, p + p, pre, [data-tex]';

/** The page's policy forbids styles even in a document that is only parsed, so they go by another name. */
function parse(html: string): HTMLElement {
  const inert = html
    .replace(TAG, (tag) => tag.replace(/\sstyle\s*=/gi, ' data-style='))
    .replace(/<(\/?)style\b/gi, '<$1noembed');
  const { body } = new DOMParser().parseFromString(inert, 'text/html');
  for (const unseen of body.querySelectorAll('noembed, script, title, button, svg')) unseen.remove();
  return body;
}

/** KaTeX and Wikipedia hold a formula several times over: drawn, as MathML and as its source. */
function keepFormulaSources(body: HTMLElement): void {
  for (const source of body.querySelectorAll('math annotation')) {
    const formula = source.closest('.katex, .mwe-math-element') ?? source.closest('math');
    const kept = body.ownerDocument.createElement('var');
    kept.textContent = source.textContent.trim().replace(/\s*\n\s*/g, ' ');
    kept.dataset.tex = source.closest('math[display=block], .katex-display') ? 'block' : 'inline';
    formula?.replaceWith(kept);
  }
}

/** A page that lays out code as a table leaves the cells for line numbers empty. */
const hasColumns = (body: HTMLElement): boolean =>
  [...body.querySelectorAll('tr')].some(({ cells }) => [...cells].filter((cell) => cell.textContent.trim()).length > 1);

/** Undefined where the clipboard's plain text says as much, as it does for code and for a single cell. */
export function formattedTextIn(html: string): HTMLElement | undefined {
  const body = parse(html);
  if (!hasProse(body) && !hasColumns(body)) return undefined;
  keepFormulaSources(body);
  nestLists(body);
  keepLines(body);
  gatherCode(body);
  markByStyle(body);
  joinMarks(body);
  return body.querySelector(FORMATTING) ? body : undefined;
}

/** Lines with equally many tabs are cells, unless the tabs indent them. Only the corner may be empty in the first column. */
export function tableIn(text: string): HTMLElement | undefined {
  const rows = text
    .replace(/[\r\n]+$/, '')
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  const [header = [], ...others] = rows;
  const fits = (cells: string[]): boolean => cells.length === header.length && Boolean(cells[0]?.trim());
  if (!header[1]?.trim() || others.length === 0 || !others.every(fits)) return undefined;
  const holder = document.createElement('div');
  const table = holder.appendChild(document.createElement('table'));
  for (const cells of rows) {
    const row = table.appendChild(document.createElement('tr'));
    for (const cell of cells) row.appendChild(document.createElement('td')).textContent = cell;
  }
  return holder;
}
