import { HOUR, MINUTE, SECOND } from '../kernel/clock';
import type { Progress } from '../operations/import';

const BAR_WIDTH = 24;
const REDRAW_MS = { terminal: 100, log: 10 * SECOND };

function durationOf(ms: number): string {
  if (ms < 90 * SECOND) return `${Math.ceil(ms / SECOND)} s`;
  return ms < 90 * MINUTE ? `${Math.round(ms / MINUTE)} min` : `${(ms / HOUR).toFixed(1)} h`;
}

/** A bar with the time left for each phase: redrawn on a terminal, and as a line now and then in a log. */
export function progressBar(): { show: Progress; end: () => void } {
  const out = process.stdout;
  let current = { phase: '', since: 0, from: 0 };
  let drawnAt = 0;
  const clear = out.isTTY ? '\r\x1b[K' : '';
  return {
    show(phase, done, total) {
      const now = performance.now();
      const isNew = phase !== current.phase;
      if (isNew) current = { phase, since: now, from: done };
      if (!isNew && now - drawnAt < REDRAW_MS[out.isTTY ? 'terminal' : 'log']) return;
      drawnAt = now;
      const share = Math.min(1, done / Math.max(1, total));
      const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
      const pace = (now - current.since) / (done - current.from);
      const left = done > current.from ? `, ${durationOf(pace * (total - done))} left` : '';
      const line = `[${bar}] ${String(Math.floor(share * 100)).padStart(3)}% ${phase}${left}`;
      out.write(out.isTTY ? clear + line.slice(0, (out.columns || 80) - 1) : `${line}\n`);
    },
    end: () => void out.write(clear),
  };
}
