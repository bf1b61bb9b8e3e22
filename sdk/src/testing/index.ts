export { CallFailed, Client } from './client';
export { freePort, runAskloom, type Outcome } from './command';
export { conformanceSuite, type ConformanceCheck, type ConformanceHints } from './conformance';
export { createTestDatabase, type TestDatabase } from './database';
export { eventually } from './eventually';
export { ADMIN, startSite, TestSite, type SiteOptions, type TestMember } from './site';
