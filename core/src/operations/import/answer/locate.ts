import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parse } from 'yaml';
import type { ForeignConfig } from '../../../kernel/database';
import { OperatorError } from '../../../kernel/errors';
import { serverOf } from './connection';

interface AnswerConfig {
  data?: { database?: { driver?: string; connection?: string } };
  service_config?: { upload_path?: string };
}

/** The config names paths as Answer saw them, which in its container is with the data folder at `/data`. */
function pathIn(dir: string, written: string): string | undefined {
  const parts = written.split(/[\\/]/).filter(Boolean);
  return [...parts.map((_, index) => path.join(dir, ...parts.slice(index))), path.resolve(dir, written)].find(
    existsSync,
  );
}

/** Even reading a SQLite file can write beside it, so a copy is read. */
async function copyOf(file: string, scratch: string): Promise<ForeignConfig> {
  const copy = path.join(scratch, 'answer.db');
  for (const end of ['', '-wal', '-journal'].filter((one) => existsSync(file + one))) {
    await pipeline(createReadStream(file + end), createWriteStream(copy + end));
  }
  return { dialect: 'sqlite', file: copy };
}

/** Finds the database and the uploads of Answer's data folder. `connection` takes the place of the config's, and `ca` of its CA file. */
export async function locateAnswer(
  dir: string,
  scratch: string,
  { connection, ca }: { connection?: string; ca?: string },
): Promise<{ database: ForeignConfig; uploadsDir?: string }> {
  const file = path.join(dir, 'conf', 'config.yaml');
  const text = await readFile(file, 'utf8').catch(() => {
    throw new OperatorError(
      `Cannot read ${file}. Name Apache Answer's data folder, the one that holds conf and uploads.`,
    );
  });
  let config: AnswerConfig | null;
  try {
    config = parse(text, { schema: 'failsafe' }) as AnswerConfig | null;
  } catch (error) {
    // The message quotes the line, which may hold a password.
    throw new OperatorError(
      `${file}, line ${(error as { linePos?: { line: number }[] }).linePos?.[0]?.line}: this is not YAML.`,
    );
  }
  const { driver = '', connection: written = '' } = config?.data?.database ?? {};
  const uploadsDir = pathIn(dir, config?.service_config?.upload_path || 'uploads') ?? pathIn(dir, 'uploads');
  if (driver === 'sqlite3') {
    const found = connection ?? pathIn(dir, written || 'answer.db');
    if (!found || !(await stat(found).catch(() => undefined))?.isFile())
      throw new OperatorError(
        `Answer's database is a SQLite file, and ${found ?? written} is not one. Name the file with --connection.`,
      );
    return { database: await copyOf(found, scratch), uploadsDir };
  }
  const database = serverOf(String(driver), String(connection ?? written), ca, (name) => pathIn(dir, name) ?? name);
  if (!database)
    throw new OperatorError(
      `${connection ? '--connection' : file} does not name a SQLite, MySQL or PostgreSQL database as Apache Answer does.`,
    );
  return { database, uploadsDir };
}
