// A failed browser download would fail the whole install. `npm test` finds or fetches a browser itself.
module.exports = { skipDownload: true };
