// Preloaded into a test site. Most live for a few seconds, in which optimising code costs more CPU than it saves.
const { setFlagsFromString } = require('node:v8');

setFlagsFromString('--no-opt');
setTimeout(() => setFlagsFromString('--opt'), 5000).unref();
