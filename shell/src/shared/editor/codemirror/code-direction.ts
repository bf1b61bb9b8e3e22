import { syntaxTree } from '@codemirror/language';
import type { Extension, Range } from '@codemirror/state';
import { Decoration, type DecorationSet, Direction, EditorView } from '@codemirror/view';

const LEFT_TO_RIGHT = Decoration.mark({ attributes: { dir: 'ltr' }, bidiIsolate: Direction.LTR });

function inlineCodeIn({ state, viewport }: EditorView): DecorationSet {
  const marks: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    ...viewport,
    enter: ({ name, from, to }) => void (name === 'InlineCode' && marks.push(LEFT_TO_RIGHT.range(from, to))),
  });
  return Decoration.set(marks);
}

/** Inline code keeps its direction in a line that runs from right to left, and the cursor moves through it as it is shown. */
export const codeDirection: Extension = [
  EditorView.outerDecorations.of(inlineCodeIn),
  EditorView.bidiIsolatedRanges.of(inlineCodeIn),
];
