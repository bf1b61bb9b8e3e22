import markdownIt, { type MarkdownIt } from 'markdown-it';
import footnotes from 'markdown-it-footnote';

/** A line's place in the Markdown. Positions are offsets in the whole text. */
export interface Line {
  start: number;
  end: number;
  /** Where its paragraph, heading or table row ends. Code and link definitions have none. */
  proseEnd?: number;
  /** Where the innermost list item, quote or table row around it ends. */
  containerEnd: number;
  quoteDepth: number;
}

const PROSE = new Set(['paragraph_open', 'heading_open', 'tr_open', 'html_block']);
const CONTAINERS = new Set(['list_item_open', 'blockquote_open', 'tr_open']);

// Whether an indented line is code depends on the lists around it, which only a parser can tell.
const parser = markdownIt({ html: true })
  // Its typings describe the previous major version of markdown-it.
  .use(footnotes as unknown as (md: MarkdownIt) => void);
parser.core.ruler.enableOnly(['block']);

export function linesOf(text: string): Line[] {
  let next = 0;
  const lines = text.split('\n').map(({ length }): Line => {
    const start = next;
    next += length + 1;
    return { start, end: start + length, containerEnd: text.length, quoteDepth: 0 };
  });

  for (const { type, map } of parser.parse(text, {})) {
    if (!map || !(PROSE.has(type) || CONTAINERS.has(type))) continue;
    const covered = lines.slice(...map);
    const end = covered.at(-1)?.end ?? 0;
    for (const line of covered) {
      if (PROSE.has(type)) line.proseEnd = end;
      if (CONTAINERS.has(type)) line.containerEnd = end;
      if (type === 'blockquote_open') line.quoteDepth += 1;
    }
  }
  return lines;
}
