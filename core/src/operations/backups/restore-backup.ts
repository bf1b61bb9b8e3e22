import { createReadStream, existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { type Config, configFilePath, locate, readDatabaseConfig, writeConfigFile } from '../../kernel/config';
import {
  applyMigrations,
  type DatabaseConfig,
  insertJson,
  isInUse,
  listCopies,
  openDatabase,
  raw,
  rebuildDatabase,
  replacedDatabases,
  setLastKey,
  sql,
  type Tx,
} from '../../kernel/database';
import { OperatorError } from '../../kernel/errors';
import { makeScratch } from '../../kernel/scratch';
import type { Release } from '../../modules/1-base/site';
import { isForeign, isInstalled } from '../install';
import { type Manifest, tableFile } from './format';
import { moveSite } from './move-site';
import { type Backup, openBackup } from './open-backup';
import { addMissingFiles, replacedFilesPath, replaceFiles } from './restore-files';
import { MAKE_BACKUP } from './stored-backups';

interface RestoreOptions {
  force: boolean;
  /** Takes the place of the address in the backup. */
  siteUrl?: string;
}

interface Restored {
  manifest: Manifest;
  /** The paths of what this restore has kept of the old site. */
  copies: string[];
  /** Those of earlier restores, one of which may have been killed before it could name them. */
  earlierCopies: string[];
}

const IN_DATA_FOLDER: DatabaseConfig = { dialect: 'sqlite', file: 'askloom.db' };

async function ensureMayReplace(database: DatabaseConfig, force: boolean): Promise<void> {
  let hasSite = database.dialect === 'sqlite' && existsSync(database.file);
  if (database.dialect === 'postgres') {
    const db = await openDatabase(database);
    const [isOthers, isOurs] = await Promise.all([isForeign(db), isInstalled(db)]).finally(() => db.close());
    if (isOthers) throw new OperatorError("The database holds another program's tables. Restore into an empty one.");
    hasSite = isOurs;
  }
  if (hasSite && !force)
    throw new OperatorError('There is a site here already. To replace it with the backup, give --force.');
  if (await isInUse(database))
    throw new OperatorError('The site is running. Stop it, on every node, before you restore.');
}

/** Only U+000A ends a row. readline would also end one at U+2028, which JSON leaves as it is. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of createReadStream(file, 'utf8') as AsyncIterable<string>) {
    const [first = '', ...others] = chunk.split('\n');
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

async function loadTables(tx: Tx, { dir, manifest }: Backup): Promise<void> {
  for (const [table, { rows, columns, last_key: lastKey }] of Object.entries(manifest.tables)) {
    // A migration may have put a first row there.
    await tx.query(raw(`DELETE FROM "${table}"`));
    const count = await insertJson(tx, table, columns, linesOf(path.join(dir, tableFile(table))));
    if (count !== rows) throw new Error(`${tableFile(table)} has ${count} rows instead of ${rows}`);
    if (lastKey > 0) await setLastKey(tx, table, lastKey);
  }
}

/** Makes the tables as the backup's release had them, fills them, and migrates from there. */
export async function restoreBackup(
  config: Config,
  release: Release,
  file: string,
  { force, siteUrl }: RestoreOptions,
): Promise<Restored> {
  const configured = await readDatabaseConfig(config);
  const database = configured ?? locate(config, IN_DATA_FOLDER);
  await ensureMayReplace(database, force);
  const allCopies = async (): Promise<string[]> => [
    ...(await replacedDatabases(database)),
    ...(await listCopies(replacedFilesPath(config.dataDir))),
  ];
  const earlierCopies = await allCopies();

  const dir = await makeScratch(config.dataDir);
  try {
    const backup = await openBackup(file, dir, release);
    // New files first: an upload that no row names does no harm, if what follows should fail.
    const differing = await addMissingFiles(backup, config.dataDir);
    await rebuildDatabase(database, {
      create: (tx) => applyMigrations(tx, release.migrations.slice(0, backup.manifest.migrations.length)),
      load: (tx) => loadTables(tx, backup),
      async finish(tx) {
        await applyMigrations(tx, release.migrations);
        // One that the site made itself holds the job that was making it.
        await tx.query(sql`DELETE FROM jobs WHERE queue = ${MAKE_BACKUP.name}`);
        if (siteUrl) await moveSite(tx, siteUrl);
      },
    });
    await replaceFiles(backup, config.dataDir, differing);
    if (!existsSync(configFilePath(config))) await writeConfigFile(config, configured ?? IN_DATA_FOLDER);
    const copies = (await allCopies()).filter((copy) => !earlierCopies.includes(copy));
    return { manifest: backup.manifest, copies, earlierCopies };
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
