export { defineQueue, Jobs, type Queue } from './jobs';
export { eventQueueOf, Outbox } from './outbox';
export { deadJobs, FAILED_JOB_KEPT_MS } from './retention';
export { failedJobsIn, firstJobOf, isAnyDue, jobs as jobsTable, retryFailedJobs, stuckJobs } from './store';
