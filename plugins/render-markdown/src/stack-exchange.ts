// Two habits that people bring from Stack Exchange, and that CommonMark would show as raw text.
import type { MarkdownIt } from 'markdown-it';

/** One `#` counts only before a capitalised or bold word, which leaves `#include`, `#42` and `#hashtag` alone. */
const TIGHT_HEADING = /^(#{2,6}(?=[\p{L}*[])|#(?=\p{Lu}\p{Ll}+\b.* |\*\*))(.+?)#*$/u;
const LONGEST_HEADING = 300;

const TAG_NAME = /^\[(?:meta-)?tag:([^\s\]]{1,35})\](?![([])/;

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

      const tag = `h${hashes.length}`;
      state.push('heading_open', tag, 1);
      Object.assign(state.push('inline', '', 0), { content: content.trim(), children: [] });
      state.push('heading_close', tag, -1);
      state.line = line + 1;
      return true;
    },
    { alt: ['paragraph', 'reference', 'blockquote'] },
  );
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
