// A Jest reporter that names each skipped test. In CI, where every outside server is present, a skip is a failure.
const path = require('node:path');

/** @typedef {import('@jest/reporters').AggregatedResult} Results */

module.exports = class ReportSkips {
  /** @type {string[]} */
  skipped = [];

  onRunComplete(/** @type {unknown} */ _contexts, /** @type {Results} */ results) {
    this.skipped = results.testResults.flatMap(({ testFilePath, displayName, testResults }) =>
      testResults
        .filter(({ status }) => status !== 'passed' && status !== 'failed')
        .map(({ fullName }) => `  ${displayName?.name} ${path.relative('', testFilePath)}: ${fullName}`),
    );
    if (this.skipped.length > 0 && !process.argv.includes('-t')) console.log(`Skipped:\n${this.skipped.join('\n')}`);
    console.log(`${results.numPassedTests} passed, ${results.numFailedTests} failed, ${this.skipped.length} skipped`);
  }

  getLastError() {
    return process.env.FAIL_ON_SKIP && this.skipped.length > 0 ? new Error('Tests were skipped') : undefined;
  }
};
