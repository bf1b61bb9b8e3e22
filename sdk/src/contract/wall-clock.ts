/** No zone changes its offset at a finer step. */
const OFFSET_STEP = 15 * 60_000;

/** Returns how to find the moment at which a zone's clocks show a time, which is given as if it were UTC. */
export function wallClock(timeZone: string): (shown: number) => number {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const offsets = new Map<number, number>();
  const offsetAt = (time: number): number => {
    const step = time - (time % OFFSET_STEP);
    const offset = offsets.get(step) ?? Date.parse(`${format.format(step).replace(' ', 'T')}Z`) - step;
    offsets.set(step, offset);
    return offset;
  };

  return (shown) => {
    // The first guess may lie on the other side of a change to summer time.
    const guess = shown - offsetAt(shown - offsetAt(shown));
    // They differ only for a time that the clocks skip, and then the later is on the right day.
    return Math.max(guess, shown - offsetAt(guess));
  };
}
