// A Jest reporter that records how long each file took, slowest first, and names the slowest few.
const fs = require('node:fs');
const path = require('node:path');
const { ROOT } = require('./install');

const RECORD = '.cache/test-times.txt';
const NAMED = 5;

module.exports = class ReportTimes {
  onRunComplete(
    /** @type {unknown} */ _contexts,
    /** @type {import('@jest/reporters').AggregatedResult} */ { testResults },
  ) {
    // Jest has shown these already, and a short run should not replace the record of a long one.
    if (testResults.length <= NAMED) return;

    const lines = testResults
      .toSorted((a, b) => b.perfStats.runtime - a.perfStats.runtime)
      .map(({ perfStats, displayName, testFilePath }) => {
        const seconds = (perfStats.runtime / 1000).toFixed(1).padStart(6);
        return `${seconds} s  ${displayName?.name.padEnd(8)}  ${path.relative(ROOT, testFilePath)}\n`;
      });
    fs.mkdirSync(path.join(ROOT, path.dirname(RECORD)), { recursive: true });
    fs.writeFileSync(path.join(ROOT, RECORD), lines.join(''));
    process.stderr.write(`\nThe slowest files (${RECORD} has all):\n${lines.slice(0, NAMED).join('')}\n`);
  }
};
