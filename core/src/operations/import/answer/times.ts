import { wallClock } from '@askloom/sdk/contract';

const WALL_TIME = /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d(?::?\d\d)?)?/;

/** Reads times that were written by a clock in this zone. One that is unset is 0. */
export function timeReader(timeZone: string): (text: string) => number {
  const momentOf = wallClock(timeZone);
  return (text) => {
    const [, day, time, zone] = WALL_TIME.exec(text) ?? [];
    const wall = Date.parse(`${day}T${time}Z`);
    if (!(wall > 0)) return 0;
    if (zone) return Date.parse(`${day}T${time}${zone.replace(/^([+-]\d\d)$/, '$1:00')}`);
    return momentOf(wall);
  };
}
