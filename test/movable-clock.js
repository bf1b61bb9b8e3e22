// Preloaded into a test site, whose clocks then run ahead by the milliseconds that a file holds.
// Reading the file on each call means that a change has taken effect as soon as it is written.
const { openSync, readSync } = require('node:fs');

const file = openSync(process.env.CLOCK_OFFSET_FILE);
const offset = new Float64Array(1);

// Caches expire by the second of these.
for (const clock of [Date, performance]) {
  const now = clock.now.bind(clock);
  clock.now = () => {
    readSync(file, offset, 0, offset.byteLength, 0);
    return now() + offset[0];
  };
}
