// Tells the harness which database this Jest project runs on. Without its server, each test is skipped by name.
process.env.TEST_DATABASE = globalThis.TEST_DATABASE;

if (globalThis.TEST_DATABASE === 'postgres' && !process.env.TEST_POSTGRES_URL) {
  const { skip } = test;
  Object.assign(globalThis, {
    test: skip,
    beforeAll: () => undefined,
    beforeEach: () => undefined,
    afterAll: () => undefined,
  });
}
