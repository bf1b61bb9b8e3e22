import { insertNewlineContinueMarkupCommand } from '@codemirror/lang-markdown';
import { EditorView, type Command } from '@codemirror/view';
import { enclosing } from './spans';

const EMPTY_ITEM = /^\s*([-*+]|\d+[.)])( +\[[ x]\])?\s*$/i;

const continueMarkup = insertNewlineContinueMarkupCommand({ nonTightLists: false });

/** Continues a list or a quote. A list ends with a blank line, or the next words would join its last item. */
export const newLine: Command = (view) => {
  const wasEmptyItem = EMPTY_ITEM.test(view.state.doc.lineAt(view.state.selection.main.head).text);
  if (!continueMarkup(view)) return false;
  const { doc, selection } = view.state;
  const line = doc.lineAt(selection.main.head);
  if (wasEmptyItem && line.length === 0 && line.number > 1 && doc.line(line.number - 1).text.trim() !== '')
    view.dispatch(view.state.replaceSelection('\n'), { scrollIntoView: true, userEvent: 'input' });
  return true;
};

/** A new line keeps the indent of the code above it, but a fence only closes its block at the block's own. */
export const closingFence = EditorView.inputHandler.of((view, from, to, text) => {
  const { state } = view;
  const line = state.doc.lineAt(from);
  const [, indent, fence] = /^([\s>]+)(`{3,}|~{3,})$/.exec(state.sliceDoc(line.from, from) + text) ?? [];
  if (!indent || to !== line.to || view.composing) return false;
  const opening = enclosing(state, { from, to: from }, 'FencedCode')?.firstChild;
  if (!opening || opening.from >= line.from || state.sliceDoc(opening.from, opening.to) !== fence) return false;

  const margin = state.sliceDoc(state.doc.lineAt(opening.from).from, opening.from).replace(/[^\s>]/g, ' ');
  if (indent === margin || !indent.startsWith(margin)) return false;
  const insert = margin + fence;
  view.dispatch({
    changes: { from: line.from, to, insert },
    selection: { anchor: line.from + insert.length },
    userEvent: 'input.type',
  });
  return true;
});
