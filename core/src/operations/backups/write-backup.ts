import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { create } from 'tar';
import { type DatabaseSnapshot, inSnapshot, lastKeyOf, tablesOf } from '../../kernel/database';
import { checksumOf } from '../../kernel/files';
import { makeScratch } from '../../kernel/scratch';
import type { Release, Site } from '../../modules/1-base/site';
import { storedPaths } from '../../modules/2-members/uploads';
import { CHECKSUMS_FILE, FILE_FOLDERS, FORMAT_VERSION, type Manifest, MANIFEST_FILE, tableFile } from './format';

/** The first only wakes other processes, and the others are made again. */
const LEFT_OUT = ['changes', 'renderings', 'related_questions'];

/** tar would store the second name of one file as a link, and a restore takes no links. */
class NoLinks extends Map<`${number}:${number}`, string> {
  override set(): this {
    return this;
  }
}

interface Written {
  bytes: number;
  /** Uploads that the database lists and the data folder lacks. */
  missing: string[];
}

async function dumpTable(
  { rowsOf, reader }: DatabaseSnapshot,
  table: string,
  dir: string,
): Promise<Manifest['tables'][string]> {
  const entry = { rows: 0, columns: [] as string[], last_key: 0 };
  async function* lines(): AsyncGenerator<string> {
    for await (const rows of rowsOf(table)) {
      entry.rows += rows.length;
      entry.columns = Object.keys(rows[0] ?? {});
      yield* rows.map((row) => `${JSON.stringify(row)}\n`);
    }
  }
  await pipeline(lines(), createWriteStream(path.join(dir, tableFile(table))));
  return { ...entry, last_key: await lastKeyOf(reader, table) };
}

/** Lays the archive's entries out in a folder, and returns their names. Uploads never change, so they are only linked. */
async function gather(
  { db, config, clock }: Site,
  release: Release,
  dir: string,
): Promise<{ names: string[]; missing: string[] }> {
  await mkdir(path.join(dir, 'tables'));
  const tables: Manifest['tables'] = {};
  const listed = await inSnapshot(db, async (snapshot) => {
    for (const table of await tablesOf(release.migrations))
      if (!LEFT_OUT.includes(table)) tables[table] = await dumpTable(snapshot, table, dir);
    return storedPaths(snapshot.reader);
  });

  const languages = (await readdir(path.join(config.dataDir, 'languages')).catch(() => [])).filter((name) =>
    /^\w+\.json$/.test(name),
  );
  for (const folder of FILE_FOLDERS)
    await symlink(path.join(config.dataDir, folder), path.join(dir, folder), 'junction');
  const isThere = (name: string): boolean => existsSync(path.join(dir, name));
  const wanted = [...listed.map((name) => `uploads/${name}`), ...languages.map((name) => `languages/${name}`)];
  const files = wanted.filter(isThere);

  const manifest: Manifest = {
    format: FORMAT_VERSION,
    askloom: release.version,
    created_at: new Date(clock()).toISOString(),
    migrations: release.migrations.map(({ name }) => name),
    tables,
    files: files.length,
  };
  await writeFile(path.join(dir, MANIFEST_FILE), JSON.stringify(manifest, null, 2));
  const names = [MANIFEST_FILE, ...Object.keys(tables).map(tableFile), ...files];
  const lines: string[] = [];
  for (const name of names) lines.push(`${await checksumOf(path.join(dir, name))}  ${name}\n`);
  await writeFile(path.join(dir, CHECKSUMS_FILE), lines.join(''));
  return { names: [CHECKSUMS_FILE, ...names], missing: wanted.filter((name) => !isThere(name)) };
}

/** The file appears only once it is whole and on disk. It holds hashes and secrets, so only its owner may read it. */
export async function writeBackup(site: Site, file: string): Promise<Written> {
  const { release } = site;
  const dir = await makeScratch(site.config.dataDir);
  const partial = `${file}.partial`;
  try {
    const output = await open(partial, 'w', 0o600);
    const { names, missing } = await gather(site, release, dir).catch(async (error: unknown) => {
      await output.close();
      throw error;
    });
    await pipeline(
      create({ cwd: dir, gzip: true, portable: true, strict: true, follow: true, linkCache: new NoLinks() }, names),
      output.createWriteStream({ flush: true }),
    );
    await rename(partial, file);
    return { bytes: (await stat(file)).size, missing };
  } finally {
    await rm(partial, { force: true });
    await rm(dir, { recursive: true, force: true });
  }
}
