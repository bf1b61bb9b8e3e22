// What `npm start` and `npm test` do first.
const { build } = require('./build');
const { installIfMissing } = require('./install');

installIfMissing();
build({ ifStale: true });
