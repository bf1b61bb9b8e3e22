import type { MarkdownIt } from 'markdown-it';

const FORMATTING = new Set(
  `a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp
  rt ruby s samp small span strike strong sub summary sup table tbody td tfoot th thead tr u ul var`.split(/\s+/),
);

const TAG_START = /<(?:\/?([a-z][\w:.-]*)|\?|!(?!--))/gi;

/** People write `List<String>` and `<script>` in prose. The sanitiser would drop those, so they stay text. */
export function knownHtmlOnly(md: MarkdownIt): void {
  const escapeUnknown = (html: string): string =>
    html.replace(TAG_START, (start, name?: string) =>
      FORMATTING.has(name?.toLowerCase() ?? '') ? start : `&lt;${start.slice(1)}`,
    );

  md.renderer.rules.html_inline = (tokens, index) => escapeUnknown(tokens[index]?.content ?? '');
  md.renderer.rules.html_block = (tokens, index) => {
    const html = escapeUnknown(tokens[index]?.content ?? '');
    return html.trimStart().startsWith('&lt;') ? `<p>${html.trim().replaceAll('\n', '<br>\n')}</p>\n` : html;
  };
}
