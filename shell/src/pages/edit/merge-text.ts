// A three-way merge by position. The usual diff3 will not do: it calls edits of neighbouring lines a clash, and where
// lines repeat, its diff may take an edit of one for an edit of its twin.

/**
 * An edit of n lines, as 2n + 1 places. Place 2i holds the lines that were put in before line i, and place 2i + 1 what
 * became of line i: itself, another line, or nothing.
 */
type Places = string[][];

/** Past this many pairs of lines, the part that differs counts as rewritten, which can only cause more clashes. */
const MOST_PAIRS = 2 ** 21;

/** How many items two sequences share at their start, and then at their end. */
function sharedEnds(one: string | string[], other: string | string[]): [head: number, tail: number] {
  const shorter = Math.min(one.length, other.length);
  let head = 0;
  while (head < shorter && one[head] === other[head]) head++;
  let tail = 0;
  while (head + tail < shorter && one.at(-1 - tail) === other.at(-1 - tail)) tail++;
  return [head, tail];
}

/** How much says that one line became the other. It goes by characters, so that blank lines never outvote a paragraph. */
function likeness(before: string, after: string): number {
  if (before === after) return 2 * before.length + 1;
  const [head, tail] = sharedEnds(before, after);
  return 2 * (head + tail) > Math.min(before.length, after.length) ? head + tail : 0;
}

/** The reading with the most likeness, and of those the one that changes most lines in place. */
function alignChanges(base: string[], edited: string[]): Places {
  if (base.length * edited.length > MOST_PAIRS) return [edited, ...base.flatMap(() => [[], []])];
  const width = edited.length + 1;
  const scores = new Float64Array((base.length + 1) * width);
  const best = (line: number, at: number): number => scores[line * width + at] ?? 0;
  const paired = (line: number, at: number): number =>
    best(line + 1, at + 1) + likeness(base[line] ?? '', edited[at] ?? '') * width + 1;
  for (let line = base.length - 1; line >= 0; line--) {
    for (let at = edited.length - 1; at >= 0; at--)
      scores[line * width + at] = Math.max(paired(line, at), best(line + 1, at), best(line, at + 1));
  }

  const places: Places = [];
  let at = 0;
  for (const line of base.keys()) {
    const isPaired = (): boolean => at < edited.length && best(line, at) === paired(line, at);
    const start = at;
    while (at < edited.length && !isPaired() && best(line, at) !== best(line + 1, at)) at++;
    places.push(edited.slice(start, at), isPaired() ? edited.slice(at, ++at) : []);
  }
  return [...places, edited.slice(at)];
}

function align(base: string[], edited: string[]): Places {
  const [head, tail] = sharedEnds(base, edited);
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
