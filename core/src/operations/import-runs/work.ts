// The job behind Admin > Import. The work is done by `askloom import-run` in a child process, so that the site keeps
// serving and gets the memory back. If the site dies, so does the child, and the job runs again.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { ImportRun } from '@askloom/sdk/contract';
import { type Tx, UNSYNCED } from '../../kernel/database';
import { DEFAULT_LANGUAGE } from '../../kernel/languages';
import { scratchOf } from '../../kernel/scratch';
import type { Site } from '../../modules/1-base/site';
import type { FileImport, Outcome } from '../import';
import { WORK_ON_IMPORT } from './commands';
import { currentRun, importRuns, isWorking, type Run } from './model';
import { presentReport } from './present-report';
import { fileOf, folderOf, hasFile, removeFile } from './stored-file';

/** What the child sends. An `outcome` of null means that no importer recognizes the file. */
export interface RunNews {
  progress?: ImportRun['progress'];
  importer?: string;
  outcome?: Outcome | null;
  error?: string;
}

const RECORD_EVERY_MS = 500;

function endingOf(
  site: Site,
  run: Run,
  { outcome, error = '', importer = run.importer ?? undefined }: RunNews,
): Partial<Run> {
  if (outcome === null) return { status: 'unrecognized' };
  if (!outcome) return { status: 'failed', importer, error: error.replaceAll(folderOf(site, run) + path.sep, '') };
  const isDryRun = run.status === 'checking';
  return { status: isDryRun ? 'ready' : 'done', importer, report: JSON.stringify(presentReport(outcome, isDryRun)) };
}

function takeUp(site: Site): Promise<Run | undefined> {
  return site.db.write(async (tx) => {
    await tx.lockName(importRuns.name);
    const run = await currentRun(tx);
    if (!run || !isWorking(run)) return undefined;
    await tx.update(importRuns, { id: run.id }, { attempt: run.attempt + 1 });
    return { ...run, attempt: run.attempt + 1 };
  });
}

/** False if the run has been discarded, or another node has taken it up. */
function record(site: Site, { id, attempt, status }: Run, changes: Partial<Run>): Promise<boolean> {
  const write = async (tx: Tx): Promise<boolean> => {
    await tx.lockName(importRuns.name);
    if (!(await tx.find(importRuns, { id, attempt, status }))) return false;
    await tx.update(importRuns, { id }, { ...changes, updatedAt: site.clock() });
    return true;
  };
  return site.db.write(write, changes.status ? undefined : UNSYNCED);
}

/** Undefined if it was interrupted. */
async function runChild(site: Site, run: Run): Promise<RunNews | undefined> {
  const { dataDir, pluginDirs, safeMode } = site.config;
  const flags = [
    '--data',
    dataDir,
    ...pluginDirs.flatMap((dir) => ['--plugin', dir]),
    ...(safeMode ? ['--safe-mode'] : []),
  ];
  const wanted: FileImport = {
    location: { path: fileOf(site, run), name: run.name },
    importer: run.importer ?? undefined,
    options: JSON.parse(run.options) as FileImport['options'],
    dryRun: run.status === 'checking',
  };
  const child = fork(site.release.commandFile, ['import-run', ...flags, '--', JSON.stringify(wanted)], {
    execArgv: [],
  });
  const news: RunNews = {};
  child.on('message', (more: RunNews) => Object.assign(news, more));
  const closed = once(child, 'close');

  try {
    while (!(await Promise.race([closed, delay(RECORD_EVERY_MS)]))) {
      const changes = { importer: news.importer ?? run.importer, progress: JSON.stringify(news.progress ?? null) };
      if (!site.jobs.isRunning || !(await record(site, run, changes))) return undefined;
    }
    return { error: `The import's process ended with ${child.signalCode ?? `code ${child.exitCode}`}.`, ...news };
  } finally {
    // Each batch is one transaction, so it can be killed at any moment.
    child.kill('SIGKILL');
    await closed;
    for (const dir of scratchOf(dataDir, child.pid ?? 0))
      await rm(dir, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function work(site: Site): Promise<void> {
  const run = await takeUp(site);
  if (!run) return;
  const news = (await hasFile(site, run))
    ? await runChild(site, run)
    : { error: site.languages.translator(DEFAULT_LANGUAGE)('error.import.file_missing') };

  if (!site.jobs.isRunning && !news?.outcome) return site.db.write((tx) => site.jobs.enqueue(tx, WORK_ON_IMPORT, null));
  if (!news) return;
  const ending = endingOf(site, run, news);
  if ((await record(site, run, { ...ending, progress: null })) && ending.status === 'done') await removeFile(site, run);
}

/** Only for a process that serves. A command would take the job away, and end before it is done. */
export function workOnImports(site: Site): void {
  site.jobs.handle(WORK_ON_IMPORT, () => work(site));
}
