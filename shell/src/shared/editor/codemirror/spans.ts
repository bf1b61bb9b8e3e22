import { ensureSyntaxTree, syntaxTree } from '@codemirror/language';
import type { EditorState, Line, TransactionSpec } from '@codemirror/state';

export interface Span {
  from: number;
  to: number;
}

export type SyntaxNode = ReturnType<typeof syntaxTree>['topNode'];

/** The innermost piece of Markdown with one of these names that holds the span. */
export function enclosing(state: EditorState, { from, to }: Span, ...names: string[]): SyntaxNode | undefined {
  const tree = ensureSyntaxTree(state, state.doc.lineAt(to).to) ?? syntaxTree(state);
  const innermost = tree.resolveInner(from, from === to ? -1 : 1);
  for (let node: SyntaxNode | null = innermost; node; node = node.parent) {
    if (names.includes(node.name) && node.to >= to) return node;
  }
  return undefined;
}

/** A selection that ends at the start of a line does not count that line. */
export function selectedLines({ doc, selection: { main } }: EditorState): Line[] {
  const first = doc.lineAt(main.from).number;
  const last = doc.lineAt(main.empty ? main.to : main.to - 1).number;
  return Array.from({ length: last - first + 1 }, (_, index) => doc.line(first + index));
}

/** Replaces the span with three texts, and selects the middle one. */
export function surround(state: EditorState, { from, to }: Span, texts: [string, string, string]): TransactionSpec {
  // Counted as the document does, where CR LF is one character.
  const anchor = from + state.toText(texts[0]).length;
  const head = anchor + state.toText(texts[1]).length;
  return { changes: { from, to, insert: texts.join('') }, selection: { anchor, head } };
}

/** A row of backticks that nothing in the text can end. */
export function fenceFor(text: string, shortest: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((size, run) => Math.max(size, run.length + 1), shortest));
}
