export { checkSite } from './check-site';
export { recount } from './counters';
export type { Finding } from './finding';
