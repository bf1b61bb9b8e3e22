// Ends a plugin's process when the core has died, or when it outgrows its memory with buffers, which the heap limit
// does not count. Neither can be left to the process, which may be stuck in a loop.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { WATCHED_FROM_OUTSIDE, WATCHDOG_LIMITS } from '../../kernel/watchdog';

/**
 * The core writes a line of process ids whenever they change. Its death, by whatever signal, closes the pipe. A shell
 * takes a fiftieth of the memory of a thread, and one serves all plugins.
 */
const REAPER = `trap '' HUP INT TERM; while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -KILL $pids`;

function residentMbOf(pid: number): number {
  try {
    return Number(/^VmRSS:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1] ?? 0) / 1024;
  } catch {
    // It has just ended.
    return 0;
  }
}

class Watchdog {
  private readonly watched = new Map<number, () => void>();
  private reaper?: ChildProcessByStdio<Writable, null, null>;
  private timer?: NodeJS.Timeout;

  /** Returns how to stop, which must be done once the process has ended, since its id may then be given to another. */
  watch(pid: number, onBloated: () => void): () => void {
    this.watched.set(pid, onBloated);
    this.follow();
    return () => {
      this.watched.delete(pid);
      this.follow();
    };
  }

  private follow(): void {
    const line = `${[...this.watched.keys()].join(' ')}\n`;
    if (this.watched.size > 0) {
      this.timer ??= setInterval(() => this.measure(), WATCHDOG_LIMITS.checkMs);
      (this.reaper ??= this.startReaper()).stdin.write(line);
    } else {
      clearInterval(this.timer);
      this.reaper?.stdin.end(line);
      this.timer = this.reaper = undefined;
    }
  }

  private measure(): void {
    for (const [pid, onBloated] of this.watched) if (residentMbOf(pid) > WATCHDOG_LIMITS.maxResidentMb) onBloated();
  }

  private startReaper(): ChildProcessByStdio<Writable, null, null> {
    const reaper = spawn('/bin/sh', ['-c', REAPER], { env: {}, stdio: ['pipe', 'ignore', 'ignore'] });
    // An image without a shell is a container's, whose processes end with its first.
    for (const emitter of [reaper, reaper.stdin]) emitter.on('error', () => undefined);
    return reaper.once('exit', () => {
      if (this.reaper !== reaper) return;
      this.reaper = undefined;
      this.follow();
    });
  }
}

/** Absent where each process has a thread that watches it instead. */
export const watchdog = WATCHED_FROM_OUTSIDE ? new Watchdog() : undefined;
