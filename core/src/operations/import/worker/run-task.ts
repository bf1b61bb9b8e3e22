import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { MINUTE } from '../../../kernel/clock';
import { OperatorError } from '../../../kernel/errors';
import { usableBytesIn } from '../../../kernel/files';
import type { Site } from '../../../modules/1-base/site';
import type { Progress } from '../source';
import { type Task, type Word, WORDS_FD, WORKER_LIMITS } from './tasks';

const NODE_FLAGS = [
  `--max-old-space-size=${WORKER_LIMITS.heapMb}`,
  '--max-semi-space-size=4',
  '--heap-growing-percent=30',
];
const CHECK_MS = 100;
const PATIENCE_MS = { recognize: MINUTE, other: 10 * MINUTE };
const KEPT_OUTPUT = 8000;

/** Runs a task in a process of its own. `who` begins the message of a failure that is not the source's fault. */
export async function runTask(site: Site, who: string, task: Task, progress: Progress): Promise<boolean> {
  const child = spawn(process.execPath, [...NODE_FLAGS, site.release.importWorkerFile, JSON.stringify(task)], {
    env: {},
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  let output = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT)));

  let last: Word | undefined;
  const end = (word: Word): void => {
    last ??= word;
    // Also when it is done, since it may have left something running.
    child.kill('SIGKILL');
  };
  let heardAt = site.clock();
  createInterface(child.stdio[WORDS_FD] as Readable).on('line', (line) => {
    const word = JSON.parse(line) as Word;
    heardAt = site.clock();
    if (word.progress) progress(...word.progress);
    else end(word);
  });

  const patience = PATIENCE_MS[task.kind === 'recognize' ? task.kind : 'other'];
  const check = async (): Promise<void> => {
    if (site.clock() - heardAt > patience) end({ fault: `it made no progress for ${patience / MINUTE} min` });
    if ('into' in task && (await usableBytesIn(site.config.dataDir)) <= 0)
      end({ refusal: `The data folder's disk has too little free space for what ${task.source.name} holds.` });
  };
  const checks = setInterval(() => void check().catch((error: unknown) => end({ fault: String(error) })), CHECK_MS);
  await once(child, 'close').finally(() => clearInterval(checks));

  if (last?.refusal !== undefined) throw new OperatorError(last.refusal);
  if (last && last.fault === undefined) return Boolean(last.result);
  const ending = `its process ended with ${child.signalCode ?? `code ${child.exitCode}`}`;
  const reason = last?.fault ?? (output.includes('out of memory') ? 'it ran out of memory' : ending);
  site.log.debug({ output }, `${who} failed`);
  throw new OperatorError(`${who} failed on ${task.source.name}: ${reason.replace(/\.$/, '')}. Nothing was imported.`);
}
