import { Worker } from 'node:worker_threads';

/** Linux's `/proc` lets the core measure its plugins' processes, which saves each of them a thread of 8 MB. */
export const WATCHED_FROM_OUTSIDE = process.platform === 'linux';

export const WATCHDOG_LIMITS = { maxResidentMb: 512, checkMs: 250 };

/**
 * Ends a child process when the core has died, or when it outgrows its memory with buffers, which the
 * heap limit does not count. It is a thread, since the process may be stuck in a loop.
 */
export function startWatchdog({ maxResidentMb, checkMs } = WATCHDOG_LIMITS): void {
  // The core's id is written in now, since by the time the thread runs, the core may be gone.
  const watch = `
    setInterval(() => {
      const isBloated = process.memoryUsage.rss() > ${maxResidentMb} * 2 ** 20;
      if (isBloated) require('node:fs').writeSync(2, 'FATAL ERROR: out of memory\\n');
      if (isBloated || process.ppid !== ${process.ppid}) process.kill(process.pid, 'SIGKILL');
    }, ${checkMs});
  `;
  new Worker(watch, { eval: true, resourceLimits: { maxYoungGenerationSizeMb: 1 } }).unref();
}
