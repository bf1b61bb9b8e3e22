import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { DAY } from './clock';

const SCRATCH = /^scratch-(\d+)-/;

/** Tells this process's folders from those of an earlier one with the same id, as in a container. */
const OWN_PREFIX = `scratch-${process.pid}-${randomBytes(3).toString('hex')}`;

/** Longer than any import takes. */
const ABANDONED_AFTER_MS = 7 * DAY;

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A path for a folder of this process's own. If the process dies, the next sweep of the parent removes it. */
export function scratchPath(parent: string): string {
  return path.join(parent, OWN_PREFIX + randomBytes(6).toString('hex'));
}

export async function sweepScratch(parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const owner = SCRATCH.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) await rm(path.join(parent, name), { recursive: true, force: true });
  }
}

/** The folders of one process. */
export function scratchOf(parent: string, pid: number): string[] {
  const names = readdirSync(parent).filter((name) => SCRATCH.exec(name)?.[1] === String(pid));
  return names.map((name) => path.join(parent, name));
}

/** For a running site. It goes by age, since a command in another container is at work under an id that is dead here. */
export async function sweepOldScratch(parent: string, now: number): Promise<void> {
  for (const name of await readdir(parent)) {
    if (!SCRATCH.test(name) || name.startsWith(OWN_PREFIX)) continue;
    const dir = path.join(parent, name);
    const changedAt = (await stat(dir).catch(() => undefined))?.mtimeMs ?? now;
    if (changedAt <= now - ABANDONED_AFTER_MS) await rm(dir, { recursive: true, force: true });
  }
}

/** Makes a folder that only its owner can read, after a sweep. */
export async function makeScratch(parent: string): Promise<string> {
  await sweepScratch(parent);
  const dir = scratchPath(parent);
  await mkdir(dir, { recursive: true, mode: 0o700 });
  return dir;
}
