export { defineQueue, Jobs, type Queue } from './jobs';
export { Outbox } from './outbox';
export { retryFailedJobs, stuckJobs } from './store';
