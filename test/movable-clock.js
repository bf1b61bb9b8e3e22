// Preloaded into a test site, whose clock then runs ahead by the milliseconds that a file holds.
// Reading the file on each call means that a change has taken effect as soon as it is written.
const { openSync, readSync } = require('node:fs');

const file = openSync(process.env.CLOCK_OFFSET_FILE);
const offset = new Float64Array(1);
const { now } = Date;

Date.now = () => {
  readSync(file, offset, 0, offset.byteLength, 0);
  return now() + offset[0];
};
