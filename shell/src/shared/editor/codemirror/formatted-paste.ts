import type { EditorState, Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { formattedTextIn, tableIn } from './pasted-html';
import { enclosing } from './spans';
import { toMarkdown } from './to-markdown';

/** In characters. More would hold up the page, and make more text than a post can have. */
const MOST_HTML = 2_000_000;
const MOST_TEXT = 100_000;

const BLOCK = /\n|^(#+|>|-|\d+\.) /;

function markdownIn(data: DataTransfer | null): string | undefined {
  if (!data || data.types.includes('vscode-editor-data')) return undefined;
  const [html, text] = [data.getData('text/html'), data.getData('text/plain')];
  if (html ? html.length > MOST_HTML : text.length > MOST_TEXT) return undefined;
  // Some browsers copy a page's address as a link with its title.
  if (/^https?:\/\/\S+$/.test(text.trim())) return undefined;
  const formatted = html ? formattedTextIn(html) : tableIn(text);
  return formatted && toMarkdown(formatted);
}

/** A table or a list needs a blank line between it and the text around it. */
function setApart({ doc, selection: { main } }: EditorState, markdown: string): string {
  if (!BLOCK.test(markdown)) return markdown;
  const before = doc.sliceString(Math.max(0, main.from - 2), main.from);
  const after = doc.sliceString(main.to, main.to + 2);
  const gap = (text: string, newlines: RegExp): string =>
    text.trim() === '' && text.length < 2 ? '' : '\n\n'.slice(newlines.exec(text)?.[0].length);
  return gap(before, /\n*$/) + markdown + gap(after, /^\n*/);
}

/** Pastes formatted text and spreadsheet cells as Markdown, except into code and with Ctrl+Shift+V. */
export function formattedPaste(): Extension {
  let wantsPlain = false;
  return EditorView.domEventHandlers({
    // Not every browser leaves the HTML out of such a paste.
    keydown({ shiftKey, ctrlKey, metaKey }) {
      wantsPlain = shiftKey && (ctrlKey || metaKey);
    },
    keyup() {
      wantsPlain = false;
    },
    paste({ clipboardData }, view) {
      const { state } = view;
      if (wantsPlain || enclosing(state, state.selection.main, 'FencedCode', 'CodeBlock', 'InlineCode')) return false;
      const markdown = markdownIn(clipboardData);
      if (!markdown) return false;
      view.dispatch(state.replaceSelection(setApart(state, markdown)), {
        scrollIntoView: true,
        userEvent: 'input.paste',
      });
      return true;
    },
  });
}
