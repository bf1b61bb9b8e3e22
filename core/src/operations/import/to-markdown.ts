import TurndownService from 'turndown';

const converter = new TurndownService({
  headingStyle: 'atx',
  codeBlockStyle: 'fenced',
  emDelimiter: '*',
  bulletListMarker: '-',
  hr: '---',
});

// Markdown has no form for these, and takes them as HTML.
converter.keep(['table', 'kbd', 'sub', 'sup', 'del', 's', 'dl']);
converter.addRule('strike', { filter: (node) => node.nodeName === 'STRIKE', replacement: (text) => `<s>${text}</s>` });

// Left as they are, `<` and `&` in prose would be read as markup, and `##Word` as a heading.
const escapeMarkdown = converter.escape.bind(converter);
converter.escape = (text) => escapeMarkdown(text).replace(/<|&(?=#?\w+;)|^#/g, '\\$&');

converter.addRule('tag', {
  filter: (node) => node.nodeName === 'A' && node.getAttribute('rel') === 'tag' && /^[^\s\]]+$/.test(node.textContent),
  replacement: (_content, node) => `[tag:${node.textContent}]`,
});

// The dump names a block's language on the `pre`, and may leave out the `code`.
converter.addRule('code block', {
  filter: 'pre',
  replacement(_content, node) {
    const code = node.textContent.replace(/\n$/, '');
    const language = /\blang-([\w+#-]+)/.exec(node.className)?.[1] ?? '';
    const fence = '`'.repeat(Math.max(3, ...Array.from(code.matchAll(/`{3,}/g), ([run]) => run.length + 1)));
    return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
  },
});

export function toMarkdown(html: string): string {
  return html && converter.turndown(html);
}

const ADDRESS = /(\bhttps?:\/\/[^\s<>[\]*`\\"]+)/;

/** Markdown that shows plain text as it is, with its lines and indents. Addresses stay as they are, and so become links. */
export function escapeText(text: string): string {
  const escapeLine = (line: string): string =>
    line
      .split(ADDRESS)
      .map((part, index) => (index % 2 === 1 ? part : part.replace(/[\\`*_[\]<~|$]|&(?=#?\w+;)/g, '\\$&')))
      .join('')
      .replace(/^[#>+=-]|(?<=^\d+)[.)]/, '\\$&')
      .replace(/^[ \t]+/, (indent) => '\u00a0'.repeat(indent.replaceAll('\t', '    ').length));
  const lines = text.split(/\r\n?|\n/).map((line) => escapeLine(line.trimEnd()));
  return lines
    .join('\n')
    .replace(/(?<=.)\n(?=.)/g, '  \n')
    .replace(/^\n+|\n+$/g, '');
}
