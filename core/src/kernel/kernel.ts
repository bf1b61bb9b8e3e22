import { Changes } from './changes';
import type { Clock } from './clock';
import type { Config } from './config';
import type { Database } from './database';
import { Jobs, Outbox } from './jobs';
import type { Languages } from './languages';
import type { Log } from './log';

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
}

export async function createKernel(environment: Environment, db: Database): Promise<Kernel> {
  const changes = new Changes(db, environment.log);
  await changes.start();
  const jobs = new Jobs(db, environment.clock, environment.log);
  return { ...environment, db, changes, jobs, outbox: new Outbox(jobs, environment.clock) };
}
