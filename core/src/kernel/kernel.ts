import { Changes } from './changes';
import type { Clock } from './clock';
import type { Config } from './config';
import type { Database } from './database';
import { deadJobs, Jobs, jobsTable, Outbox } from './jobs';
import type { Languages } from './languages';
import type { Log } from './log';
import { Retention } from './retention';
import { sweepOldScratch } from './scratch';

/** What exists before there is a database. */
export interface Environment {
  config: Config;
  clock: Clock;
  log: Log;
  languages: Languages;
}

export interface Kernel extends Environment {
  db: Database;
  changes: Changes;
  jobs: Jobs;
  outbox: Outbox;
  retention: Retention;
}

export async function createKernel(environment: Environment, db: Database): Promise<Kernel> {
  const changes = new Changes(db, environment.log);
  await changes.start();
  const jobs = new Jobs(db, environment.clock, environment.log);
  const retention = new Retention(db, jobs, environment.clock, environment.log);
  retention.add({ table: jobsTable, key: 'id', expired: (now) => deadJobs(now, jobs.handledQueues) });
  retention.addSweep('scratch', (now) => sweepOldScratch(environment.config.dataDir, now));
  await retention.schedule();
  return { ...environment, db, changes, jobs, retention, outbox: new Outbox(jobs, environment.clock) };
}
