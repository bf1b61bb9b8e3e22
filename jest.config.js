const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

process.env.ASKLOOM_BIN = path.join(__dirname, 'dist/core/cli.js');

const shared = {
  transform: {
    '\\.(tsx?|js)$': ['@swc/jest', { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic' } } } }],
  },
  transformIgnorePatterns: [
    '/node_modules/(?!(openid-client|oauth4webapi|jose|oidc-provider|nanoid|quick-lru|eta|markdown-it-cjk-friendly|get-east-asian-width|gemoji)/)',
  ],
  moduleNameMapper: {
    '^#test/(.+)$': '<rootDir>/test/$1',
    '^@askloom/sdk/(.+)$': '<rootDir>/sdk/src/$1',
    '^(.*\\.json)\\?whole$': '$1',
    '^\\./(sqlite|postgres|postgres-listener)\\.js$': './$1',
  },
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/sdk/dist', '<rootDir>/.cache'],
};

/** The test files whose first line says `// SQLite only: <reason>`, or the same of PostgreSQL. */
const filesOnlyFor = (database) =>
  ['core', 'examples']
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(__dirname, folder), { recursive: true })
        .map((name) => path.join(__dirname, folder, name)),
    )
    .filter((file) => file.endsWith('.test.ts') && fs.readFileSync(file, 'utf8').startsWith(`// ${database} only:`));

const patternFor = (file) => `^${file.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}$`;

/** The server's tests run once on each database, unless their file says otherwise. */
const onDatabase = (name) => ({
  ...shared,
  displayName: name,
  testMatch: [
    '<rootDir>/{core,examples,plugins/search-database,plugins/bounties}/**/*.test.ts',
    '<rootDir>/plugins/{ai,reports,scim}/src/server.test.ts',
    '<rootDir>/e2e/journey.test.ts',
  ],
  globals: { TEST_DATABASE: name },
  testPathIgnorePatterns: filesOnlyFor(name === 'sqlite' ? 'PostgreSQL' : 'SQLite').map(patternFor),
  setupFilesAfterEnv: ['<rootDir>/test/choose-database.ts'],
});

module.exports = {
  testTimeout: 120_000,
  // A test spends about a third of its time waiting, for a job or a page, so there are more workers than cores.
  maxWorkers: Math.ceil(1.5 * os.availableParallelism()),
  reporters: ['default', '<rootDir>/scripts/report-times.js', '<rootDir>/scripts/report-skips.js'],
  projects: [
    {
      ...shared,
      displayName: 'unit',
      testMatch: ['<rootDir>/{sdk,shell,plugins}/**/*.test.ts'],
      testPathIgnorePatterns: [
        '/node_modules/',
        'plugins/search-database/',
        'plugins/bounties/',
        'plugins/(ai|reports|scim)/src/server',
      ],
    },
    onDatabase('sqlite'),
    ...(process.env.TEST_POSTGRES_URL ? [onDatabase('postgres')] : []),
    {
      ...shared,
      displayName: 'browser',
      testMatch: ['<rootDir>/e2e/*.test.ts'],
      testPathIgnorePatterns: ['journey'],
      testEnvironment: '<rootDir>/test/browser-environment.ts',
    },
  ],
};
