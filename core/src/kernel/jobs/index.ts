export { defineQueue, Jobs, type Queue } from './jobs';
export { Outbox } from './outbox';
export { deadJobs, FAILED_JOB_KEPT_MS } from './retention';
export { countAllDue, failedJobsIn, firstJobOf, jobs as jobsTable, retryFailedJobs, stuckJobs } from './store';
