import type { Token } from 'markdown-it';
import markdownIt, { type MarkdownIt } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import footnotes from 'markdown-it-footnote';
import { createHash } from 'node:crypto';
import { knownHtmlOnly } from './known-html';
import { tagNames, textAfterBreaks, tightHeadings } from './stack-exchange';
import { taskLists } from './task-lists';
import { wwwLinks } from './www-links';

/** Inline styles do not survive the core's sanitiser, and `align` does. */
function alignedCells(md: MarkdownIt): void {
  md.core.ruler.push('aligned_cells', ({ tokens }) => {
    for (const token of tokens) {
      const style = token.attrGet('style');
      if (style) token.attrs = [['align', String(style).replace('text-align:', '')]];
    }
  });
}

const parser = markdownIt({ html: true, linkify: true })
  // Its typings describe the previous major version of markdown-it.
  .use(footnotes as unknown as (md: MarkdownIt) => void)
  .use(cjkFriendly)
  .use(wwwLinks)
  .use(alignedCells)
  .use(taskLists)
  .use(knownHtmlOnly)
  .use(tightHeadings)
  .use(textAfterBreaks)
  .use(tagNames);

/** Short rows are filled up and references spelt out, so a small text can stand for megabytes of HTML. */
const MOST = { tokens: 80_000, footnotes: 1000, attributeCharacters: 1_000_000 };

function isTooLarge(blocks: Token[]): boolean {
  let [tokens, characters] = [0, 0];
  const count = ({ attrs, children }: Token): void => {
    tokens += 1;
    for (const [, value] of attrs ?? []) characters += String(value).length;
    children?.forEach(count);
  };
  blocks.forEach(count);
  return tokens > MOST.tokens || characters > MOST.attributeCharacters;
}

export function renderMarkdown(markdown: string): string {
  const notes = markdown.match(/\^\[|\[\^/g)?.length ?? 0;
  // Several posts share a page, so each needs footnote ids of its own.
  const env = notes > 0 ? { docId: createHash('sha256').update(markdown).digest('hex').slice(0, 8) } : {};
  // The footnote plugin's time grows with the square of their number.
  const tokens = notes < MOST.footnotes && parser.parse(markdown, env);
  if (!tokens || isTooLarge(tokens)) return `<pre>${parser.utils.escapeHtml(markdown)}</pre>`;
  return parser.renderer.render(tokens, parser.options, env);
}
