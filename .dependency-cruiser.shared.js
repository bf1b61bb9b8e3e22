// The shell's shared folders may import one another, but never in a circle. This is checked by itself, because
// with the tests in the graph every folder is in some circle.
const FOLDER = '^shell/src/shared/[^/]+$';

module.exports = {
  forbidden: [
    {
      name: 'no-shared-folders-that-import-each-other',
      severity: 'error',
      scope: 'folder',
      from: { path: FOLDER },
      to: { path: FOLDER, circular: true },
    },
  ],
  options: { ...require('./.dependency-cruiser.js').options, includeOnly: '^shell/src/shared/' },
};
