// The import rules of docs/architecture.md.

/** From low to high. A module may import the `index.ts` of those before it. */
const MODULES = `site audit queues mail challenges reputation accounts limits logins uploads posts tags
  questions answers edits comments votes reactions bookmarks follows invitations search timeline threads
  profiles review badges notifications check plugins pages admin install transfer seed backups`.split(/\s+/);

const OWN = '^(core|sdk|shell|plugins|examples|test|e2e|bench|scripts)/';
const TEST = '\\.test\\.ts$';

/** Of the repository's own files, those in `from` may import only those that match one of `allowed`. */
function only(name, from, ...allowed) {
  return { name, severity: 'error', from: { path: from, pathNot: TEST }, to: { path: OWN, pathNot: allowed } };
}

const CONTRACT = '^sdk/src/contract/index\\.ts$';
const KERNEL = '^core/src/kernel/([^/]+|[^/]+/index)\\.ts$';

const moduleRules = MODULES.map((name, level) => {
  const lower = MODULES.slice(0, level).map((other) => `^core/src/modules/${other}/index\\.ts$`);
  return only(
    `module-${name}`,
    `^core/src/modules/${name}/`,
    `^core/src/modules/${name}/`,
    ...lower,
    KERNEL,
    CONTRACT,
    '^core/src/host/index\\.ts$',
  );
});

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
    only('kernel', '^core/src/kernel/', '^core/src/kernel/', CONTRACT),
    only('host', '^core/src/host/', '^core/src/host/', KERNEL, '^sdk/src/[^/]+/index\\.ts$'),
    ...moduleRules,
    only('module-without-a-level', `^core/src/modules/(?!(${MODULES.join('|')})/)`, '^$'),
    only('core', '^core/', '^core/', '^sdk/src/(contract|server)/index\\.ts$'),
    only('shell', '^shell/', '^shell/', CONTRACT, '^sdk/src/ui/index\\.ts$'),
    only('plugins', '^((?:plugins|examples|test/fixtures)/[^/]+)/', '^$1/', '^sdk/src/[^/]+/index\\.ts$'),
    {
      name: 'only-the-database-layer-knows-the-driver',
      severity: 'error',
      from: { path: '^core/src/', pathNot: ['^core/src/kernel/database/', TEST] },
      to: { path: '^node_modules/(sqlite3|pg|sequelize)/' },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['require', 'node', 'import', 'default'] },
  },
};
