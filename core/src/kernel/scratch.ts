import { randomBytes } from 'node:crypto';
import { mkdir, readdir, rm } from 'node:fs/promises';
import path from 'node:path';

const SCRATCH = /^scratch-(\d+)-/;

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A path for a folder of this process's own. If the process dies, the next sweep of the parent removes it. */
export function scratchPath(parent: string): string {
  return path.join(parent, `scratch-${process.pid}-${randomBytes(6).toString('hex')}`);
}

export async function sweepScratch(parent: string): Promise<void> {
  for (const name of await readdir(parent).catch(() => [])) {
    const owner = SCRATCH.exec(name)?.[1];
    if (owner && !isAlive(Number(owner))) await rm(path.join(parent, name), { recursive: true, force: true });
  }
}

/** Makes a folder that only its owner can read, after a sweep. */
export async function makeScratch(parent: string): Promise<string> {
  await sweepScratch(parent);
  const dir = scratchPath(parent);
  await mkdir(dir, { recursive: true, mode: 0o700 });
  return dir;
}
