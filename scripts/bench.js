// Bundles the benchmarks, which import the SDK and the core from their sources, and runs them.
const path = require('node:path');
const { ROOT } = require('./install');

require('ts-node').register({ transpileOnly: true, project: path.join(ROOT, 'tsconfig.json') });

/** @type {import('webpack').Configuration} */
const config = require(path.join(ROOT, 'webpack.config.ts')).bench();

require('webpack')(config, (error, stats) => {
  if (error || stats?.hasErrors()) throw error ?? new Error(stats?.toString('errors-only'));
  require(path.join(ROOT, '.cache/bench/main.js'));
});
