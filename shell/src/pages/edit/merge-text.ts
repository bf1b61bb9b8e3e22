// A three-way merge by position. The usual diff3 will not do: it calls edits of neighbouring lines a clash, and where
// lines repeat, its diff may take an edit of one for an edit of its twin.

/**
 * An edit of n lines, as 2n + 1 places. Place 2i holds the lines that were put in before line i, and place 2i + 1 what
 * became of line i: itself, another line, or nothing.
 */
type Places = string[][];

/** Past this many pairs of lines, the part that differs counts as rewritten, which can only cause more clashes. */
const MOST_PAIRS = 2 ** 22;

/** For what is left of both texts after each pair of lines: the most lines kept, and then the most changed in place. */
function scoresOf(base: string[], edited: string[]): (line: number, at: number) => number {
  const width = edited.length + 1;
  const kept = Math.min(base.length, edited.length) + 1;
  const scores = new Uint32Array((base.length + 1) * width);
  const score = (line: number, at: number): number => scores[line * width + at] ?? 0;
  for (let line = base.length - 1; line >= 0; line--) {
    for (let at = edited.length - 1; at >= 0; at--) {
      const paired = score(line + 1, at + 1) + (base[line] === edited[at] ? kept : 1);
      scores[line * width + at] = Math.max(paired, score(line + 1, at), score(line, at + 1));
    }
  }
  return score;
}

function alignChanges(base: string[], edited: string[]): Places {
  if (base.length * edited.length > MOST_PAIRS) return [edited, ...base.flatMap(() => [[], []])];
  const score = scoresOf(base, edited);
  const places: Places = [];
  let at = 0;
  for (const [line, text] of base.entries()) {
    const isPaired = (): boolean => text === edited[at] || score(line, at) === score(line + 1, at + 1) + 1;
    const start = at;
    while (at < edited.length && !isPaired() && score(line, at) !== score(line + 1, at)) at++;
    places.push(edited.slice(start, at), at < edited.length && isPaired() ? edited.slice(at, ++at) : []);
  }
  return [...places, edited.slice(at)];
}

function align(base: string[], edited: string[]): Places {
  const shorter = Math.min(base.length, edited.length);
  let head = 0;
  while (head < shorter && base[head] === edited[head]) head++;
  let tail = 0;
  while (head + tail < shorter && base.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  return [
    ...base.slice(0, head).flatMap((line) => [[], [line]]),
    ...alignChanges(base.slice(head, base.length - tail), edited.slice(head, edited.length - tail)),
    ...base.slice(base.length - tail).flatMap((line) => [[line], []]),
  ];
}

const isSame = (one: string[], other: string[]): boolean =>
  one.length === other.length && one.every((line, index) => line === other[index]);

function mergeLines(base: string[], mine: string[], theirs: string[]): string[] | undefined {
  const [original, ours, others] = [align(base, base), align(base, mine), align(base, theirs)];
  const merged = original.map((before, place) => {
    const [one = [], other = []] = [ours[place], others[place]];
    if (isSame(one, other)) return one;
    const [change, bystander] = isSame(one, before) ? [other, ours] : [one, others];
    // New lines inside a passage that the other has removed would be left without their sense.
    const isStranded = bystander[place - 1]?.length === 0 && bystander[place + 1]?.length === 0 && place % 2 === 0;
    return isSame(bystander[place] ?? [], before) && !isStranded ? change : undefined;
  });
  return merged.every((lines) => lines !== undefined) ? merged.flat() : undefined;
}

/** Both edits of a text in one, or undefined if they clash. */
export function mergeText(...texts: [base: string, mine: string, theirs: string]): string | undefined {
  const [base = [], mine = [], theirs = []] = texts.map((text) => text.split(/\r?\n/));
  // Among repeated lines an edit has several readings. The first and the last must agree, or the result is a guess.
  const downward = mergeLines(base, mine, theirs);
  const upward = mergeLines(base.reverse(), mine.reverse(), theirs.reverse())?.reverse();
  return downward && upward && isSame(downward, upward) ? downward.join('\n') : undefined;
}
