import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Reply } from '@askloom/sdk/contract';
import { DAY, HOUR, SECOND, unixSeconds } from '../../kernel/clock';
import type { Tx } from '../../kernel/database';
import { defineQueue, firstJobOf } from '../../kernel/jobs';
import type { Site } from '../../modules/1-base/site';
import { writeBackup } from './write-backup';

// The backups that the site makes itself, in the data folder.

type StoredBackup = Reply<'GET admin/backups'>['list'][number];

const NAME = /^askloom-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)(-scheduled)?\.tar\.gz$/;
const INTERVALS = { never: Infinity, day: DAY, week: 7 * DAY };

export const MAKE_BACKUP = defineQueue<{ scheduled: boolean }>('backup');

export const backupPath = (site: Site, name = ''): string => path.join(site.config.dataDir, 'backups', name);

/** Newest first. */
export async function listBackups(site: Site): Promise<StoredBackup[]> {
  const found: [writtenAt: number, backup: StoredBackup][] = [];
  for (const name of await readdir(backupPath(site)).catch(() => [])) {
    const [, day, hour, minute, second, scheduled] = NAME.exec(name) ?? [];
    const file = day && (await stat(backupPath(site, name)).catch(() => undefined));
    const createdAt = unixSeconds(Date.parse(`${day}T${hour}:${minute}:${second}Z`));
    if (file)
      found.push([file.mtimeMs, { name, bytes: file.size, created_at: createdAt, scheduled: Boolean(scheduled) }]);
  }
  return found.sort(([aAt, a], [bAt, b]) => b.created_at - a.created_at || bAt - aAt).map(([, backup]) => backup);
}

/** Old ones go only once the new one is whole, and one that an admin asked for is never among them. */
export async function makeBackup(site: Site, scheduled: boolean): Promise<void> {
  // A job runs again if its process dies before it is struck off.
  if (scheduled && !(await isDue(site))) return;
  await mkdir(backupPath(site), { recursive: true, mode: 0o700 });
  for (const name of await readdir(backupPath(site)))
    if (name.endsWith('.partial')) await rm(backupPath(site, name), { force: true });
  const stamp = new Date(site.clock()).toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '');
  await writeBackup(site, backupPath(site, `askloom-${stamp}${scheduled ? '-scheduled' : ''}.tar.gz`));
  const surplus = (await listBackups(site))
    .filter((backup) => backup.scheduled)
    .slice(site.settings.current.backups.keep);
  for (const { name } of surplus) await rm(backupPath(site, name), { force: true });
}

/** This is asked every hour, so half of one is given as slack. */
async function isDue(site: Site): Promise<boolean> {
  const last = (await listBackups(site)).find(({ scheduled }) => scheduled)?.created_at ?? 0;
  return site.clock() - last * SECOND > INTERVALS[site.settings.current.backups.every] - HOUR / 2;
}

/** One at a time. If the last try failed, it is tried again now. */
export async function requestBackup(site: Site, tx: Tx, scheduled: boolean): Promise<void> {
  await tx.lockName(MAKE_BACKUP.name);
  const waiting = await firstJobOf(tx, MAKE_BACKUP.name);
  if (waiting && (scheduled || !waiting.lastError)) return;
  await site.jobs.purge(tx, MAKE_BACKUP);
  await site.jobs.enqueue(tx, MAKE_BACKUP, { scheduled });
}

export async function backUpIfDue(site: Site): Promise<void> {
  if (await isDue(site)) await site.db.write((tx) => requestBackup(site, tx, true));
}
