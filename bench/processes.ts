import { readdirSync, readFileSync } from 'node:fs';

// What processes have used, from Linux's /proc.

const read = (file: string): string => {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    // It has ended since it was listed.
    return '';
  }
};

const statOf = (pid: number): string[] =>
  read(`/proc/${pid}/stat`)
    .replace(/^.*\) /s, '')
    .split(' ');

/** A process and its children, such as a site and its plugins, or PostgreSQL and its connections. */
export function familyOf(parent: number): number[] {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  return [parent, ...pids.filter((pid) => Number(statOf(pid)[1]) === parent)];
}

const MS_PER_TICK = 10;

/** User and system time, with that of children that have ended. */
export function cpuMsOf(pids: number[]): number {
  return pids.flatMap((pid) => statOf(pid).slice(11, 15)).reduce((sum, ticks) => sum + Number(ticks) * MS_PER_TICK, 0);
}

/** Proportional set size, which counts a shared page once among those who share it. */
export function memoryMbOf(pids: number[]): number {
  return pids.reduce(
    (sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0) / 1024,
    0,
  );
}

export const parentOf = (pid: number): number => Number(statOf(pid)[1]);

/** The highest resident set size that a process has had. */
export const peakMemoryMbOf = (pid: number): number =>
  Number(/^VmHWM:\s+(\d+)/m.exec(read(`/proc/${pid}/status`))?.[1] ?? 0) / 1024;

export const runs = (pid: number, program: string): boolean => read(`/proc/${pid}/cmdline`).includes(program);
