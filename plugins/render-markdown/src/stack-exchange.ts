// Habits that people bring from Stack Exchange, and that CommonMark would show as raw text.
import type { MarkdownIt, StateBlock } from 'markdown-it';

/** One `#` counts only before a capitalised or bold word, which leaves `#include`, `#42` and `#hashtag` alone. */
const TIGHT_HEADING = /^(#{2,6}(?=[\p{L}*[])|#(?=\p{Lu}\p{Ll}|\*\*))(.+?)#*$/u;
const LONGEST_HEADING = 300;

const BREAKS_OR_COMMENTS = /^((?:<[hb]r ?\/?>|<!--.*?-->)+)(.*)$/i;

const TAG_NAME = /^\[(?:meta-)?tag:([^\s\]]{1,35})\](?![([])/;

function pushBlock(state: StateBlock, type: string, tag: string, text: string): void {
  state.push(`${type}_open`, tag, 1);
  Object.assign(state.push('inline', '', 0), { content: text.trim(), children: [] });
  state.push(`${type}_close`, tag, -1);
}

/** `##Heading`, without the space. */
export function tightHeadings(md: MarkdownIt): void {
  md.block.ruler.after(
    'heading',
    'tight_heading',
    (state, line, _endLine, silent) => {
      const text = state.getLines(line, line + 1, state.blkIndent, false).trimEnd();
      const [, hashes, content] = (text.length <= LONGEST_HEADING && TIGHT_HEADING.exec(text)) || [];
      if (!hashes || !content) return false;
      if (silent) return true;

      pushBlock(state, 'heading', `h${hashes.length}`, content);
      state.line = line + 1;
      return true;
    },
    { alt: ['paragraph', 'reference', 'blockquote'] },
  );
}

/** Markdown straight after `<hr>`, `<br>` or a comment, which CommonMark reads as HTML up to the next blank line. */
export function textAfterBreaks(md: MarkdownIt): void {
  md.block.ruler.before('html_block', 'text_after_breaks', (state, line) => {
    const [, lead, rest] = BREAKS_OR_COMMENTS.exec(state.getLines(line, line + 1, state.blkIndent, false)) ?? [];
    if (!lead) return false;

    state.push('html_block', '', 0).content = lead;
    if (rest?.trim()) pushBlock(state, 'paragraph', 'p', rest);
    state.line = line + 1;
    return true;
  });
}

/** `[tag:name]`, shown as a tag. */
export function tagNames(md: MarkdownIt): void {
  md.inline.ruler.after('link', 'tag_name', (state, silent) => {
    const [whole, name] = TAG_NAME.exec(state.src.slice(state.pos, state.posMax)) ?? [];
    // A silent run is the link rule looking for its closing bracket, which must see these as plain brackets.
    if (silent || !whole || !name) return false;

    state.push('tag_name_open', 'span', 1).attrSet('class', 'tag-name');
    state.push('text', '', 0).content = name;
    state.push('tag_name_close', 'span', -1);
    state.pos += whole.length;
    return true;
  });
}
