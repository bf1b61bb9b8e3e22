import { Worker } from 'node:worker_threads';

const MAX_RESIDENT_MB = 512;
const CHECK_MS = 250;

// The host's id is written in now, since by the time the thread runs, the host may be gone.
const WATCH = `
  setInterval(() => {
    const isBloated = process.memoryUsage.rss() > ${MAX_RESIDENT_MB} * 2 ** 20;
    if (isBloated) require('node:fs').writeSync(2, 'FATAL ERROR: out of memory\\n');
    if (isBloated || process.ppid !== ${process.ppid}) process.kill(process.pid, 'SIGKILL');
  }, ${CHECK_MS});
`;

/**
 * Ends a plugin's process when its host has died, or when it outgrows its memory with buffers, which the
 * heap limit does not count. It is a thread, since the plugin may be stuck in a loop.
 */
export function startWatchdog(): void {
  new Worker(WATCH, { eval: true, resourceLimits: { maxYoungGenerationSizeMb: 1 } }).unref();
}
