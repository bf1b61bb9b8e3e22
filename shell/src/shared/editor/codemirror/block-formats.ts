import type { EditorState, TransactionSpec } from '@codemirror/state';
import { enclosing, fenceFor, selectedLines, surround, type Span } from './spans';

interface Prefix {
  /** Matches every line. Its first group stays, and its second is the prefix that the line has now, if any. */
  pattern: RegExp;
  /** Tells this prefix from another that it replaces. */
  own?: RegExp;
  sign: (index: number) => string;
  /** Blank lines between the others get it too. */
  unbroken?: boolean;
}

export function togglePrefix(state: EditorState, { pattern, own = /./, sign, unbroken }: Prefix): TransactionSpec {
  const all = selectedLines(state);
  const lines = all
    .filter(({ text }) => unbroken || all.length === 1 || text.trim() !== '')
    .map((line) => {
      const [, kept = '', present = ''] = pattern.exec(line.text) ?? [];
      return { from: line.from + kept.length, present };
    });
  const isOn = lines.every(({ present }) => own.test(present));
  const changes = state.changes(
    lines.map(({ from, present }, index) => ({ from, to: from + present.length, insert: isOn ? '' : sign(index) })),
  );
  const { anchor, head } = state.selection.main;
  return { changes, selection: { anchor: changes.mapPos(anchor, 1), head: changes.mapPos(head, 1) } };
}

/** Sets a block apart with blank lines. Without them a rule would make a heading of the line above. */
export function insertBlock(state: EditorState, span: Span, texts: [string, string, string]): TransactionSpec {
  const [before, inside, after] = texts;
  const above = state.sliceDoc(Math.max(0, span.from - 2), span.from);
  const below = state.sliceDoc(span.to, span.to + 2);
  const lead = above === '' ? '' : '\n\n'.slice(/\n*$/.exec(above)?.[0].length);
  const trail = '\n\n'.slice(/^\n*/.exec(below)?.[0].length);
  return surround(state, span, [lead + before, inside, after + trail]);
}

export function insertRule(state: EditorState): TransactionSpec {
  const { to } = state.selection.main;
  const changes = state.changes(insertBlock(state, { from: to, to }, ['---', '', '']).changes);
  return { changes, selection: { anchor: changes.mapPos(to, 1) } };
}

export function toggleCodeBlock(state: EditorState): TransactionSpec {
  const { doc, selection } = state;
  const block = enclosing(state, selection.main, 'FencedCode');
  if (block) {
    const start = doc.lineAt(block.from).to + 1;
    const end = block.getChildren('CodeMark').length > 1 ? doc.lineAt(block.to).from - 1 : block.to;
    return surround(state, block, ['', start < end ? state.sliceDoc(start, end) : '', '']);
  }
  const { from, to } = selection.main;
  const code = state.sliceDoc(from, to).replace(/\n$/, '');
  const fence = fenceFor(code, 3);
  return insertBlock(state, { from, to: from + code.length }, [`${fence}\n`, code, `\n${fence}`]);
}
