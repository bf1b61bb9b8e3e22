import { MINUTE } from '../../../kernel/clock';

const WALL_TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d(?::?\d\d)?)?/;
/** No zone changes its offset at a finer step. */
const STEP = 15 * MINUTE;

/** Reads times that were written by a clock in this zone. One that is unset is 0. */
export function timeReader(timeZone: string): (text: string) => number {
  const format = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const offsets = new Map<number, number>();
  const offsetAt = (time: number): number => {
    const step = time - (time % STEP);
    const offset = offsets.get(step) ?? Date.parse(`${format.format(step).replace(' ', 'T')}Z`) - step;
    offsets.set(step, offset);
    return offset;
  };

  return (text) => {
    const [, day, time, zone] = WALL_TIME.exec(text) ?? [];
    const wall = Date.parse(`${day}T${time}Z`);
    if (!(wall > 0)) return 0;
    if (zone) return Date.parse(`${day}T${time}${zone.replace(/^([+-]\d\d)$/, '$1:00')}`);
    // Twice, since the first guess may lie on the other side of a change to summer time.
    return wall - offsetAt(wall - offsetAt(wall));
  };
}
