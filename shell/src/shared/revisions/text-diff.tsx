import { diffLines, diffWordsWithSpace, type Change } from 'diff';
import { useMemo, type ReactNode } from 'react';
import { styled } from 'styled-components';

const PATIENCE = { timeout: 300 };
const CONTEXT_LINES = 3;

/** With less than this in common, single words that happen to match only get in the way of reading. */
const LEAST_IN_COMMON = 0.4;

type Piece = Pick<Change, 'value' | 'added' | 'removed'>;

export const Changes = styled.div`
  font: 0.875rem / 1.6 var(--font-mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;

  ins {
    background: color-mix(in oklab, var(--success) 22%, var(--surface));
    text-decoration-color: var(--success);
  }
  del {
    background: color-mix(in oklab, var(--danger) 18%, var(--surface));
    text-decoration-color: var(--danger);
  }
`;

const replaced = (before: string, after: string): Piece[] => [
  { value: before, added: false, removed: true },
  { value: after, added: true, removed: false },
];

/** Changes with only a space between them read better as one: all the old words, then all the new. */
function joined(pieces: Piece[]): Piece[] {
  const result: Piece[] = [];
  let [before, after] = ['', ''];
  for (const [index, piece] of pieces.entries()) {
    const isBridge = piece.value === ' ' && before + after !== '' && index < pieces.length - 1;
    if (piece.added || piece.removed || isBridge) {
      before += piece.added ? '' : piece.value;
      after += piece.removed ? '' : piece.value;
    } else {
      result.push(...replaced(before, after), piece);
      [before, after] = ['', ''];
    }
  }
  return [...result, ...replaced(before, after)].filter(({ value }) => value !== '');
}

function byWords(before: string, after: string): Piece[] {
  const pieces = diffWordsWithSpace(before, after, PATIENCE) ?? [];
  const kept = pieces.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0);
  return kept >= LEAST_IN_COMMON * Math.min(before.length, after.length) && kept > 0
    ? joined(pieces)
    : replaced(before, after);
}

function shortened(text: string): string {
  const lines = text.split('\n');
  if (lines.length <= 3 * CONTEXT_LINES) return text;
  return [...lines.slice(0, CONTEXT_LINES), '⋯', ...lines.slice(-CONTEXT_LINES - 1)].join('\n');
}

/** Finds the lines that differ, and then the words within them. */
function piecesOf(before: string, after: string): Piece[] {
  const lines = diffLines(`${before}\n`, `${after}\n`, PATIENCE) ?? replaced(before, after);
  return lines.flatMap((piece, index) => {
    const next = lines[index + 1];
    if (piece.removed && next?.added) return byWords(piece.value, next.value);
    if (piece.added && lines[index - 1]?.removed) return [];
    return piece.added || piece.removed ? piece : { ...piece, value: shortened(piece.value) };
  });
}

export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const pieces = useMemo(() => piecesOf(before.trimEnd(), after.trimEnd()), [before, after]);
  return (
    <Changes dir="auto">
      {pieces.map(({ value, added, removed }, index) => {
        const Mark = added ? 'ins' : removed ? 'del' : 'span';
        return <Mark key={index}>{value}</Mark>;
      })}
    </Changes>
  );
}
