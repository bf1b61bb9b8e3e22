import { Changes } from './changes';
import type { Clock } from './clock';
import type { Config } from './config';
import type { Database } from './database';
import { Jobs, Outbox } from './jobs';
import type { Languages } from './languages';
import type { Log } from './log';

/** What exists before there is a database. */
export interface Basics {
  config: Config;
  clock: Clock;
  log: Log;
  languages: Languages;
}

export interface Kernel extends Basics {
  db: Database;
  changes: Changes;
  jobs: Jobs;
  outbox: Outbox;
}

export async function createKernel(basics: Basics, db: Database): Promise<Kernel> {
  const changes = new Changes(db, basics.log);
  await changes.start();
  const jobs = new Jobs(db, basics.clock, basics.log);
  return { ...basics, db, changes, jobs, outbox: new Outbox(jobs, basics.clock) };
}
