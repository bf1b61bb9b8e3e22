import TurndownService from 'turndown';
import { fenceFor } from './spans';

const WIDEST_SPAN = 100;

const isWebAddress = (address: string | null): boolean => /^(https?:\/\/|mailto:)/i.test(address ?? '');

const asBlock = (text: string): string => `\n\n${text}\n\n`;

const converter = new TurndownService({
  headingStyle: 'atx',
  bulletListMarker: '-',
  emDelimiter: '*',
  hr: '---',
});

const escapeMarkdown = converter.escape.bind(converter);

/** A backslash would cut an address short, and an underscore inside a word marks nothing. */
converter.escape = (text) =>
  text
    .split(/(https?:\/\/[^\s<>]+)/)
    .map((part, index) =>
      index % 2 === 1
        ? part
        : escapeMarkdown(part)
            .replace(/(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu, '_')
            .replace(/<(?=[a-z/!])|&(?=#?\w+;)|~(?=~)/gi, '\\$&'),
    )
    .join('');

/** A merged cell keeps its text in its first place, and leaves the others empty. */
function cellsOf({ rows }: HTMLTableElement): string[][] {
  const grid = Array.from(rows, (): string[] => []);
  for (const [top, { cells }] of [...rows].entries()) {
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left += 1;
      const text = converter.turndown(cell).replace(/ *\n+/g, '<br>').replaceAll('|', '\\|');
      for (const [down, row] of grid.slice(top, top + Math.max(cell.rowSpan, 1)).entries())
        for (let across = 0; across < Math.min(cell.colSpan, WIDEST_SPAN); across += 1)
          row[left + across] = down + across === 0 ? text : '';
    }
  }
  return grid;
}

/** Markdown has no table without a header, so the first row is that. */
function tableOf(table: HTMLTableElement): string {
  const [header = [], ...rows] = cellsOf(table);
  const length = rows.reduce((widest, row) => Math.max(widest, row.length), header.length);
  const lineOf = (cells: string[]): string => `| ${Array.from({ length }, (_, at) => cells[at] ?? '').join(' | ')} |`;
  const caption = table.caption ? asBlock(converter.turndown(table.caption)) : '';
  return caption + asBlock([header, Array<string>(length).fill('---'), ...rows].map(lineOf).join('\n'));
}

const DELIMITERS: Record<string, string> = { strong: '**', em: '*', del: '~~' };

/** Between punctuation and a letter, as in `**Note:**text`, a delimiter marks nothing, so the tag stays. */
function markOf(content: string, { localName, textContent, previousSibling, nextSibling }: HTMLElement): string {
  if (!content.trim()) return content;
  const isStuck =
    (/^[\p{P}\p{S}]/u.test(textContent) && /[\p{L}\p{N}]$/u.test(previousSibling?.textContent ?? '')) ||
    (/[\p{P}\p{S}]$/u.test(textContent) && /^[\p{L}\p{N}]/u.test(nextSibling?.textContent ?? ''));
  const delimiter = DELIMITERS[localName] ?? '';
  return isStuck ? `<${localName}>${content}</${localName}>` : delimiter + content + delimiter;
}

converter
  .addRule('mark', { filter: ['strong', 'em', 'del'], replacement: markOf })
  .addRule('formula', {
    filter: (node) => node.hasAttribute('data-tex'),
    replacement: (_content, { dataset, textContent }) =>
      dataset.tex === 'block' ? asBlock(`$$\n${textContent}\n$$`) : `$${textContent}$`,
  })
  .addRule('task', {
    filter: (node) => node.matches('li > input[type=checkbox]'),
    replacement: (_content, node) => (node.hasAttribute('checked') ? '[x] ' : '[ ] '),
  })
  .addRule('kept', {
    filter: ['kbd', 'sub', 'sup'],
    replacement: (content, { localName }) => `<${localName}>${content}</${localName}>`,
  })
  .addRule('code', {
    filter: 'pre',
    replacement(_content, node) {
      for (const lineBreak of node.querySelectorAll('br')) lineBreak.replaceWith('\n');
      const code = node.textContent.replace(/\n$/, '');
      const [, language = ''] =
        /\blang(?:uage)?-([\w+#-]+)/.exec(`${node.className} ${node.firstElementChild?.className}`) ?? [];
      return asBlock(`${fenceFor(code, 3)}${language}\n${code}\n${fenceFor(code, 3)}`);
    },
  })
  // Mails use tables within tables for their layout.
  .addRule('table', {
    filter: (node) => node.localName === 'table' && !node.querySelector('table'),
    replacement: (_content, node) => tableOf(node as HTMLTableElement),
  })
  .addRule('item', {
    filter: 'li',
    replacement(content, node) {
      const list = node.parentElement;
      const place = list instanceof HTMLOListElement && list.start + [...list.children].indexOf(node);
      const marker = place === false ? '- ' : `${place}. `;
      return `${marker}${content
        .trim()
        .replace(/^(\[[x ]\]) +/, '$1 ')
        .replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`)}\n`;
    },
  })
  // These lead somewhere only on the page or the computer that they were copied from.
  .addRule('local link', {
    filter: (node) => node.localName === 'a' && !(isWebAddress(node.getAttribute('href')) && node.textContent.trim()),
    replacement: (content) => content,
  })
  .addRule('local image', {
    filter: (node) => node.localName === 'img' && !isWebAddress(node.getAttribute('src')),
    replacement: (_content, node) => converter.escape(node.getAttribute('alt') ?? ''),
  });

export const toMarkdown = (html: HTMLElement): string => converter.turndown(html);
