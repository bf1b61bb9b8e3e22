import type { MarkdownIt } from 'markdown-it';

const MARKER = /^\[([ xX])\] /;

/** Turns list items that start with `[ ]` or `[x]` into checkboxes. */
export function taskLists(md: MarkdownIt): void {
  md.core.ruler.after('inline', 'task_lists', ({ tokens, Token }) => {
    for (const [index, inline] of tokens.entries()) {
      const item = tokens[index - 2];
      const text = inline.children?.[0];
      const mark = item?.type === 'list_item_open' && text?.type === 'text' && MARKER.exec(text.content)?.[1];
      if (!mark) continue;

      const checkbox = new Token('checkbox', 'input', 0);
      checkbox.attrSet('type', 'checkbox');
      if (mark !== ' ') checkbox.attrSet('checked', '');
      text.content = text.content.replace(MARKER, ' ');
      inline.children?.unshift(checkbox);
      item.attrSet('class', 'task-list-item');
    }
  });
}
