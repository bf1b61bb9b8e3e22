import type { Input } from '@askloom/sdk/contract';
import { DAY } from '../../kernel/clock';
import type { Reader, Tx } from '../../kernel/database';
import { invalid, Refusal } from '../../kernel/errors';
import type { Member } from '../../kernel/http';
import { defineQueue } from '../../kernel/jobs';
import { audit } from '../../modules/1-base/audit';
import type { Site } from '../../modules/1-base/site';
import { ensureRecentLogin } from '../../modules/2-members/accounts';
import { importersOf, OPTION_FORMATS } from '../importers';
import { currentRun, importRuns, isWorking, type Run } from './model';
import { removeFile, removeStrayFiles } from './stored-file';

type Order = Input<'POST admin/import/start'>;

export const WORK_ON_IMPORT = defineQueue('import');

const STALE_AFTER_MS = DAY;

export async function requireCurrent(db: Reader, id: string): Promise<Run> {
  const run = await currentRun(db);
  if (run?.id !== Number(id)) throw new Refusal('error.import.changed');
  return run;
}

export async function lockCurrent(tx: Tx, id: string): Promise<Run> {
  await tx.lockName(importRuns.name);
  return requireCurrent(tx, id);
}

export async function setToWork(site: Site, tx: Tx, { id }: Run, changes: Partial<Run>): Promise<void> {
  await tx.update(importRuns, { id }, { ...changes, progress: null, error: null, updatedAt: site.clock() });
  await site.jobs.enqueue(tx, WORK_ON_IMPORT, null);
}

async function lockWaiting(tx: Tx, id: string): Promise<Run> {
  const run = await lockCurrent(tx, id);
  if (run.status === 'uploading' || isWorking(run)) throw new Refusal('error.import.changed');
  return run;
}

/** Without any, the earlier ones stay. An empty one counts as absent. */
function optionsFor(site: Site, run: Run, given: Order['options']): string {
  if (!given) return run.options;
  const { options = {} } = importersOf(site).find(({ name }) => name === run.importer) ?? {};
  const values = Object.entries(options).flatMap(([name, { format = 'text' }]) => {
    const typed = Object.hasOwn(given, name) && given[name]?.trim();
    if (!typed) return [];
    const value = OPTION_FORMATS[format](typed);
    if (value === undefined)
      throw invalid(name, format === 'url' ? 'error.import.bad_url' : 'error.import.bad_time_zone');
    return [[name, value]];
  });
  return JSON.stringify(Object.fromEntries(values));
}

export function checkAgain(site: Site, actorId: number, { id, options }: Order): Promise<void> {
  return site.db.write(async (tx) => {
    const run = await lockWaiting(tx, id);
    await setToWork(site, tx, run, { status: 'checking', options: optionsFor(site, run, options), report: null });
    await audit(site, tx, actorId, 'settings.import_checked', { label: run.name });
  });
}

export function startImport(site: Site, admin: Member, { id, options }: Order): Promise<void> {
  ensureRecentLogin(site, admin);
  return site.db.write(async (tx) => {
    const run = await lockWaiting(tx, id);
    if (run.report === null && !run.isConfirmed) throw new Refusal('error.import.changed');
    const changes = { options: optionsFor(site, run, options), isConfirmed: true, report: null };
    await setToWork(site, tx, run, { ...changes, status: 'importing' });
    await audit(site, tx, admin.id, 'settings.import_confirmed', { label: run.name });
  });
}

/** One that may have changed the site stays in the list. Its process sees this, and ends. */
async function end(site: Site, tx: Tx, { id, isConfirmed }: Run): Promise<void> {
  if (isConfirmed) await tx.update(importRuns, { id }, { status: 'stopped', report: null, updatedAt: site.clock() });
  else await tx.delete(importRuns, { id });
}

export async function discardImport(site: Site, actorId: number, id: string): Promise<void> {
  const discarded = await site.db.write(async (tx) => {
    const run = await lockCurrent(tx, id);
    await end(site, tx, run);
    await audit(site, tx, actorId, 'settings.import_discarded', { label: run.name });
    return run;
  });
  await removeFile(site, discarded);
}

export async function discardStale(site: Site, now: number): Promise<void> {
  await site.db.write(async (tx) => {
    await tx.lockName(importRuns.name);
    const run = await currentRun(tx);
    if (run && !isWorking(run) && run.updatedAt <= now - STALE_AFTER_MS) await end(site, tx, run);
  });
  await removeStrayFiles(site);
}
