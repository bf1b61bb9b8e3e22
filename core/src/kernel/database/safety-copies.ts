// The copies of a SQLite database that a restore and a migration leave beside it. None is ever overwritten or removed.
import { constants, existsSync } from 'node:fs';
import { copyFile, readdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { flushFile, flushFolder, haveSameContent } from '../files';
import { isAlive } from '../scratch';

/** What follows `prefix` in the path of each file that starts with it. */
async function endingsOf(prefix: string): Promise<string[]> {
  const start = path.basename(prefix);
  const names = existsSync(path.dirname(prefix)) ? await readdir(path.dirname(prefix)) : [];
  return names.filter((name) => name.startsWith(start)).map((name) => name.slice(start.length));
}

const numbered = (base: string, number: number): string => (number === 1 ? base : `${base}-${number}`);

/** A log holds its number even without a database, since SQLite would apply it to the next one of that name. */
async function numbersInUse(base: string): Promise<number[]> {
  const matches = (await endingsOf(base)).map((ending) => /^(?:-(\d{1,9}))?(?:-wal|-shm)?$/.exec(ending));
  return [...new Set(matches.flatMap((match) => (match ? Number(match[1] ?? 1) : [])))].sort((a, b) => a - b);
}

/** `base` for the first copy, and then `base-2`, `base-3` and so on. */
export async function nextCopyName(base: string): Promise<string> {
  return numbered(base, ((await numbersInUse(base)).at(-1) ?? 0) + 1);
}

/** Oldest first. */
export async function listCopies(base: string): Promise<string[]> {
  return (await numbersInUse(base)).map((number) => numbered(base, number)).filter((name) => existsSync(name));
}

/**
 * Moves a closed database out of the way without opening it, so a damaged one is kept too. Two files cannot be
 * renamed at once, so the log is copied ahead: wherever a kill leaves the database, its log is beside it.
 */
export async function moveToSafetyCopy(file: string, label: string): Promise<void> {
  const [log, copy] = [`${file}-wal`, await nextCopyName(`${file}.${label}`)];
  if (existsSync(log)) {
    await copyFile(log, `${copy}-wal`, constants.COPYFILE_EXCL);
    await flushFile(`${copy}-wal`);
    await flushFolder(path.dirname(file));
  }
  if (existsSync(file)) await rename(file, copy);
  await flushFolder(path.dirname(file));
  // SQLite builds the second again from the first.
  for (const name of [log, `${file}-shm`]) await rm(name, { force: true });
  await flushFolder(path.dirname(file));
}

/** A restarted container gets its old process id again, so a file with this process's id is a leftover too. */
async function removeUnfinished(prefix: string): Promise<void> {
  for (const ending of await endingsOf(prefix)) {
    const owner = Number(/^(\d+)(?:-journal)?$/.exec(ending)?.[1]);
    if (owner && (owner === process.pid || !isAlive(owner))) await rm(prefix + ending, { force: true });
  }
}

/**
 * Has `write` fill an empty file, which gets a copy's name only once it is whole and on disk. One that equals the
 * last copy is dropped, so a site that restarts in a loop on a failing migration keeps one.
 */
export async function writeSafetyCopy(
  file: string,
  label: string,
  write: (target: string) => Promise<unknown>,
): Promise<void> {
  const [base, prefix] = [`${file}.${label}`, `${file}.unfinished-`];
  const unfinished = `${prefix}${process.pid}`;
  await removeUnfinished(prefix);
  try {
    // It holds hashes and the mail server's password.
    await writeFile(unfinished, '', { flag: 'wx', mode: 0o600 });
    await write(unfinished);
    const last = (await listCopies(base)).at(-1);
    if (last && (await haveSameContent(last, unfinished))) return;
    await flushFile(unfinished);
    await rename(unfinished, await nextCopyName(base));
    await flushFolder(path.dirname(file));
  } finally {
    await removeUnfinished(prefix);
  }
}
