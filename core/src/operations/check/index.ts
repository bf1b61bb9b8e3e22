export { checkSite, type Finding } from './check-site';
export { recount } from './counters';
