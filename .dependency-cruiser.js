// The import rules of docs/architecture.md. `core/src/layers.test.ts` holds SQL to the same order.
const { readdirSync } = require('node:fs');
const path = require('node:path');

/** From low to high: each folder's name starts with its place. */
const CORE_LAYERS = readdirSync(path.join(__dirname, 'core/src/modules')).sort();

const SHELL_LAYERS = ['locales', 'runtime', 'ui', 'plugins', 'shared', 'pages', 'app'];

const OWN = '^(core|sdk|shell|plugins|examples|test|e2e|bench|scripts)/';
const TEST = '\\.test\\.ts$';

/** Of the repository's own files, those in `from` may import only those that match one of `allowed`. */
function only(name, from, ...allowed) {
  return { name, severity: 'error', from: { path: from, pathNot: TEST }, to: { path: OWN, pathNot: allowed } };
}

const CONTRACT = '^sdk/src/contract/index\\.ts$';
const KERNEL = '^core/src/kernel/([^/]+|[^/]+/index)\\.ts$';
const BELOW_MODULES = [CONTRACT, KERNEL, '^core/src/host/index\\.ts$'];

const entriesOf = (layer) => `^core/src/modules/${layer}/[^/]+/index\\.ts$`;

/** A module imports the `index.ts` of any module in its layer or below. Within a layer, the tables are shared too. */
const coreRules = CORE_LAYERS.map((layer, level) =>
  only(
    `core-layer-${layer}`,
    `^(core/src/modules/${layer}/[^/]+)`,
    '^$1/',
    `^core/src/modules/${layer}/[^/]+/model\\.ts$`,
    ...CORE_LAYERS.slice(0, level + 1).map(entriesOf),
    ...BELOW_MODULES,
  ),
);

/** A page imports no other page. */
const shellRules = SHELL_LAYERS.map((layer, level) =>
  only(
    `shell-layer-${layer}`,
    layer === 'pages' ? '^(shell/src/pages/[^/]+)/' : `^(shell/src/${layer})/`,
    '^$1/',
    ...SHELL_LAYERS.slice(0, level).map((lower) => `^shell/src/${lower}/`),
    CONTRACT,
    '^sdk/src/ui/index\\.ts$',
  ),
);

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    only('sdk', '^sdk/', '^sdk/'),
    only('plugins', '^((?:plugins|examples|test/fixtures)/[^/]+)/', '^$1/', '^sdk/src/[^/]+/index\\.ts$'),

    only('core', '^core/', '^core/', '^sdk/src/(contract|server)/index\\.ts$'),
    only('kernel', '^core/src/kernel/', '^core/src/kernel/', CONTRACT),
    only('host', '^core/src/host/', '^core/src/host/', KERNEL, '^sdk/src/[^/]+/index\\.ts$'),
    ...coreRules,
    only(
      'operations',
      '^(core/src/operations/[^/]+)',
      '^$1/',
      '^core/src/operations/[^/]+/index\\.ts$',
      '^sdk/src/server/index\\.ts$',
      ...CORE_LAYERS.map(entriesOf),
      ...BELOW_MODULES,
    ),
    {
      name: 'only-the-database-layer-knows-the-driver',
      severity: 'error',
      from: { path: '^core/src/', pathNot: ['^core/src/kernel/database/', TEST] },
      to: { path: '^node_modules/(sqlite3|pg|sequelize)/' },
    },

    ...shellRules,
    only('shell-page-without-a-folder', '^shell/src/pages/[^/]+$', '^$'),
    only('core-module-without-a-layer', '^core/src/modules/(?!\\d-)', '^$'),
    only('shell-folder-without-a-layer', `^shell/src/(?!(${SHELL_LAYERS.join('|')})/)`, '^$'),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['require', 'node', 'import', 'default'] },
  },
};
