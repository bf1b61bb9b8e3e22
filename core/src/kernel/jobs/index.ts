export { defineQueue, Jobs, type Queue } from './jobs';
export { Outbox } from './outbox';
export { countAllDue, firstJobOf, retryFailedJobs, stuckJobs } from './store';
