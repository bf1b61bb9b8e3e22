import TurndownService from 'turndown';

const converter = new TurndownService({
  headingStyle: 'atx',
  codeBlockStyle: 'fenced',
  emDelimiter: '*',
  bulletListMarker: '-',
  hr: '---',
});

// Markdown has no form for these, and takes them as HTML.
converter.keep(['table', 'kbd', 'sub', 'sup', 'del', 's', 'u', 'dl']);
converter.remove(['script', 'style', 'title']);
converter.addRule('strike', { filter: (node) => node.nodeName === 'STRIKE', replacement: (text) => `<s>${text}</s>` });

// Left as they are, `<`, `&` and `~~` in prose would be read as markup, and `##Word` as a heading.
const escapeMarkdown = converter.escape.bind(converter);
converter.escape = (text) => escapeMarkdown(text).replace(/<|&(?=#?\w+;)|^#|~(?=~)/g, '\\$&');

converter.addRule('tag', {
  filter: (node) => node.nodeName === 'A' && node.getAttribute('rel') === 'tag' && /^[^\s\]]+$/.test(node.textContent),
  replacement: (_content, node) => `[tag:${node.textContent}]`,
});

// A post cannot hold a player, so it links to what that showed.
converter.addRule('player', {
  filter: ['iframe', 'video', 'audio', 'source'],
  replacement(content, node) {
    const address = node.getAttribute('src')?.replace(/^\/\//, 'https://') ?? '';
    return /^https?:[^\s<>]+$/.test(address) ? `\n\n<${address}>\n\n` : content;
  },
});

// The dump names a block's language on the `pre`, and may leave out the `code`. Rich editors end its lines with `br`.
converter.addRule('code block', {
  filter: 'pre',
  replacement(_content, node) {
    for (const lineBreak of Array.from(node.querySelectorAll('br'))) lineBreak.replaceWith('\n');
    const code = node.textContent.replace(/\n$/, '');
    const language = /\b(?:lang-|brush: ?)([\w+#-]+)/.exec(node.className)?.[1] ?? '';
    const fence = '`'.repeat(Math.max(3, ...Array.from(code.matchAll(/`{3,}/g), ([run]) => run.length + 1)));
    return `\n\n${fence}${language}\n${code}\n${fence}\n\n`;
  },
});

export function toMarkdown(html: string): string {
  return html && converter.turndown(html);
}

const ADDRESS = /(\bhttps?:\/\/[^\s<>[\]`\\"]*[^\s<>[\]*`\\"])/;
/** An underscore within a word means nothing, and escaping it would cut a link such as `www.example.org/a_b`. */
const MARKUP = /[\\`*[\]<~|$]|(?<![a-z\d])_|_(?![a-z\d])|&(?=#?\w+;)/gi;

/** Markdown that shows plain text as it is, with its lines and indents. Addresses stay as they are, and so become links. */
export function escapeText(text: string): string {
  const escapeLine = (line: string): string =>
    line
      .split(ADDRESS)
      .map((part, index) => (index % 2 === 1 ? part : part.replace(MARKUP, '\\$&')))
      .join('')
      .replace(/^[#>+=-]|(?<=^\d+)[.)]/, '\\$&')
      .replace(/^[ \t]+/, (indent) => '\u00a0'.repeat(indent.replaceAll('\t', '    ').length));
  const lines = text.split(/\r\n?|\n/).map((line) => escapeLine(line.trimEnd()));
  return lines
    .join('\n')
    .replace(/(?<=.)\n(?=.)/g, '  \n')
    .replace(/^\n+|\n+$/g, '');
}
