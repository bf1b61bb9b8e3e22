export { CallFailed, Client, type RouteInput, type RouteOptions } from './client';
export { freePort, runAskloom, type Outcome } from './command';
export { conformanceSuite, type ConformanceCheck } from './conformance';
export type { ConformanceHints } from './conformance-check';
export { createTestDatabase, type TestDatabase } from './database';
export { eventually } from './eventually';
export { runImporter } from './importers';
export { ADMIN, startSite, TestSite, type SiteOptions, type TestMember } from './site';
