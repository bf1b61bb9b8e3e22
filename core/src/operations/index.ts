// Work on a whole site: installing, checking, seeding, importing and backing up. Most of it runs from the command line.
import { defineQueue } from '../kernel/jobs';
import type { SetUp } from '../modules/1-base/site';
import { setUpBackups } from './backups';
import { setUpImportRuns } from './import-runs';
import { setUpUnusedUploads } from './unused-uploads';

/** A migration queues this once. The importers are loaded only then, since their libraries are large. */
const setUpImportRepairs: SetUp = (site) =>
  site.jobs.handle(defineQueue('mend-imports'), async () =>
    (await import('./import/index.js')).mendEarlierImports(site),
  );

export const operations: SetUp[] = [setUpBackups, setUpImportRepairs, setUpImportRuns, setUpUnusedUploads];
