// V8 sizes its heap for the machine, and trades memory for time more readily than a small server should. The flags
// that say otherwise must be given to `node`, which an installed command cannot do, so these are the ones that can be
// changed while it runs.
import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { heapRoom } from '../kernel/pace';

/** Both halves of the young generation. Under load V8 would grow it to 32 MB or more, and keep it there. */
const YOUNG_BYTES = 8 * 2 ** 20;

// The old generation would otherwise grow to several times what is in use before it is collected.
setFlagsFromString('--heap-growing-percent=35');

let mayGrow = false;
const applyGrowth = (): void => setFlagsFromString(`--semi-space-growth-factor=${mayGrow ? 2 : 1}`);
applyGrowth();

// It shrinks again while the site is quiet, so its growth is not stopped once and for all.
new PerformanceObserver(() => {
  const young = getHeapSpaceStatistics().find(({ space_name: name }) => name === 'new_space');
  if (mayGrow === (young?.space_size ?? 0) < YOUNG_BYTES * heapRoom.youngFactor) return;
  mayGrow = !mayGrow;
  applyGrowth();
}).observe({ type: 'gc' });
