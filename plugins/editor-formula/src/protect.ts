import { findFormulas } from './scan';

/** All that could mean something to Markdown, a table or HTML: ASCII punctuation, and the end of a line. */
const SYNTAX = /[\n!-/:-@[-`{-~]/g;

const asEntities = (tex: string): string => tex.replace(SYNTAX, (character) => `&#${character.charCodeAt(0)};`);

/** Turns each formula into one line of HTML, from which the parser gives the TeX back as it was typed. */
export function protectFormulas(markdown: string): string {
  if (!markdown.includes('$')) return markdown;

  const text = markdown.replace(/\r\n?/g, '\n');
  let result = '';
  let copied = 0;
  for (const { start, end, tex, display } of findFormulas(text)) {
    const classes = display ? 'formula formula-display' : 'formula';
    result += `${text.slice(copied, start)}<code class="${classes}">${asEntities(tex)}</code>`;
    copied = end;
  }
  return result + text.slice(copied);
}
