export { defineQueue, Jobs, type Queue } from './jobs';
export { Outbox } from './outbox';
export { firstJobOf, retryFailedJobs, stuckJobs } from './store';
