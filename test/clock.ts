import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const PRELOAD = ['movable-clock.js', 'quick-start.js']
  .map((file) => `--require ${JSON.stringify(path.join(__dirname, file))}`)
  .join(' ');

/** A clock that a test can move while the processes that were started with its `env` are running. */
export function newClock(env = {}) {
  const file = path.join(tmpdir(), `askloom-clock-${randomUUID()}`);
  const offset = new Float64Array(1);
  writeFileSync(file, offset);
  return {
    env: { ...env, CLOCK_OFFSET_FILE: file, NODE_OPTIONS: `${PRELOAD} ${env.NODE_OPTIONS ?? ''}` },
    now: () => Date.now() + offset[0],
    advance(ms) {
      offset[0] += ms;
      // In place, so that a reader never finds the file empty.
      writeFileSync(file, offset, { flag: 'r+' });
    },
    dispose: () => rmSync(file),
  };
}
