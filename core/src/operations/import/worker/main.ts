// The program of a process that unpacks one file, or runs one importer.
import { writeSync } from 'node:fs';
import { inspect } from 'node:util';
import { messageOf } from '../../../kernel/errors';
import { startWatchdog } from '../../../kernel/watchdog';
import type { Progress } from '../source';
import { convert, recognize } from './run-importer';
import { type Task, type Word, WORDS_FD, WORKER_LIMITS } from './tasks';

const PROGRESS_EVERY_MS = 100;

/** Synchronous, since 7-Zip never yields. */
const say = (word: Word): number => writeSync(WORDS_FD, `${JSON.stringify(word)}\n`);

let saidAt = -Infinity;
const progress: Progress = (...state) => {
  if (performance.now() - saidAt < PROGRESS_EVERY_MS) return;
  saidAt = performance.now();
  say({ progress: state });
};

async function perform(task: Task): Promise<boolean> {
  if (task.kind === 'recognize') return recognize(task);
  if (task.kind === 'convert') await convert(task, progress);
  else await (await import('./unpack.js')).unpack(task, progress);
  return true;
}

function end(word: Word): never {
  say(word);
  process.exit();
}

function fail(error: unknown): never {
  const message = messageOf(error).slice(0, 2000);
  // Each plugin bundles its own copy of the class.
  if (error instanceof Error && error.name === 'ImportError') end({ refusal: message });
  writeSync(process.stderr.fd, inspect(error));
  end({ fault: message });
}

startWatchdog(WORKER_LIMITS);
// Ctrl-C and service managers signal the whole group, and an import that is stopped so has not failed.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.on('uncaughtException', fail);
perform(JSON.parse(process.argv[2] ?? '') as Task).then((result) => end({ result }), fail);
