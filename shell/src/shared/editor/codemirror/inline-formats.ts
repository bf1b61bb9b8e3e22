import type { Translate } from '@askloom/sdk/ui';
import type { ChangeSpec, EditorState, TransactionSpec } from '@codemirror/state';
import { enclosing, fenceFor, selectedLines, surround, type Span, type SyntaxNode } from './spans';

interface Mark {
  node: string;
  sign: string;
}

const BLOCK_SIGNS = /^(?:\s*(?:>|(?:[-+*]|\d+[.)]|#{1,6})\s(?:\[[ xX]\]\s)?))*/;

/** The selected words of each line, since a mark can neither touch a space nor hold the start of a list item. */
function selectedWords(state: EditorState): Span[] {
  const { main } = state.selection;
  return selectedLines(state).flatMap((line) => {
    const start = Math.max(main.from, line.from + (BLOCK_SIGNS.exec(line.text)?.[0].length ?? 0));
    const text = state.sliceDoc(start, Math.max(start, Math.min(main.to, line.to)));
    const from = start + text.length - text.trimStart().length;
    return text.trim() === '' ? [] : { from, to: from + text.trim().length };
  });
}

function signsOf({ firstChild, lastChild }: SyntaxNode): Span[] {
  return [firstChild, lastChild].flatMap((sign) => (sign ? { from: sign.from, to: sign.to } : []));
}

function toggleAtCursor(state: EditorState, { node: name, sign }: Mark): TransactionSpec {
  const { to: at } = state.selection.main;
  const cursor = { from: at, to: at };
  const node = enclosing(state, cursor, name);
  // At the end of the marked words, the member has finished typing them.
  if (node && at === node.lastChild?.from) return { selection: { anchor: node.to } };
  if (node && at < node.to) return { changes: signsOf(node) };

  // An empty pair is no mark to the parser. Two stars on each side are bold, and not italic.
  const isPaired = (signs: string): boolean =>
    state.sliceDoc(Math.max(0, at - signs.length), at + signs.length) === signs + signs;
  const isEmptyPair = isPaired(sign) && (sign !== '*' || !isPaired('**') || isPaired('***'));
  return isEmptyPair
    ? { changes: { from: at - sign.length, to: at + sign.length } }
    : surround(state, cursor, [sign, '', sign]);
}

function wrap(state: EditorState, { from, to }: Span, sign: string): ChangeSpec {
  const text = state.sliceDoc(from, to);
  const signs = sign === '`' ? fenceFor(text, 1) : sign;
  const gap = sign === '`' && /^`|`$/.test(text) ? ' ' : '';
  return [
    { from, insert: signs + gap },
    { from: to, insert: gap + signs },
  ];
}

export function toggleMark(state: EditorState, mark: Mark): TransactionSpec {
  const spans = selectedWords(state);
  const [first, last] = [spans[0], spans.at(-1)];
  if (!first || !last) return toggleAtCursor(state, mark);

  const nodes = spans.map((span) => enclosing(state, span, mark.node));
  const bare = spans.filter((_, index) => !nodes[index]);
  const changes = state.changes(
    bare.length > 0
      ? bare.map((span) => wrap(state, span, mark.sign))
      : nodes.flatMap((node) => (node ? signsOf(node) : [])),
  );
  return { changes, selection: { anchor: changes.mapPos(first.from, 1), head: changes.mapPos(last.to, -1) } };
}

/** Leaves selected whichever of the text and the address is still to be typed. */
export function toggleLink(state: EditorState, t: Translate): TransactionSpec {
  const { main } = state.selection;
  const link = enclosing(state, main, 'Link');
  const [open, close] = link?.getChildren('LinkMark') ?? [];
  if (link?.getChild('URL') && open && close && main.from < link.to)
    return surround(state, link, ['', state.sliceDoc(open.to, close.from), '']);

  const span = selectedWords(state)[0] ?? { from: main.to, to: main.to };
  const text = state.sliceDoc(span.from, span.to);
  if (/^https?:\/\/\S+$/.test(text)) return surround(state, span, ['[', t('editor.sample.link'), `](${text})`]);
  return surround(state, span, [`[${text || t('editor.sample.link')}](`, 'https://', ')']);
}
