// Work on a whole site: installing, checking, seeding, importing and backing up. Most of it runs from the command line.
import type { SetUp } from '../modules/1-base/site';
import { setUpBackups } from './backups';
import { setUpImportRepairs } from './import/mend-earlier';
import { setUpUnusedUploads } from './unused-uploads';

export const operations: SetUp[] = [setUpBackups, setUpImportRepairs, setUpUnusedUploads];
