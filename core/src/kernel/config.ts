import { access, constants, mkdir, readFile, writeFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import path from 'node:path';
import { Type } from '@sinclair/typebox';
import { SECOND } from './clock';
import type { DatabaseConfig } from './database';
import { messageOf, OperatorError } from './errors';
import { LOG_LEVELS } from './log';
import { conforms } from './validation';

/** What the command line and the environment decide. Everything else is a setting in the database. */
export interface Config {
  dataDir: string;
  /** Takes the place of the config file's database. */
  databaseUrl?: string;
  /** The CA certificate for `databaseUrl`, in PEM. */
  databaseCa?: string;
  logLevel: string;
  /** As Express takes it: whether, how many, or which proxies may forward a visitor's address. */
  trustProxy: boolean | number | string;
  /** Built plugins to load besides the bundled ones. */
  pluginDirs: string[];
  /** Runs bundled plugins only. */
  safeMode: boolean;
  /** Whether admins may install plugins. The command line always may. */
  allowsPluginInstall: boolean;
  /** How long a plugin has nothing to do before its process sleeps. With 0, none does. */
  pluginIdleMs: number;
  limitsRates: boolean;
  servesMetrics: boolean;
  /** Where to look for a newer release. */
  releaseFeed?: string;
  /** Whether the mail server's certificate must be valid. */
  verifiesSmtpTls: boolean;
}

const POSTGRES_URL = /^postgres(ql)?:\/\//;

const ConfigFile = Type.Object({
  database: Type.Union([
    Type.Object({ dialect: Type.Literal('sqlite'), file: Type.String({ minLength: 1 }) }),
    Type.Object({
      dialect: Type.Literal('postgres'),
      url: Type.String({ pattern: POSTGRES_URL.source }),
      ca: Type.Optional(Type.String()),
    }),
  ]),
});

const isOff = (value = ''): boolean => /^(off|false|no|0)$/i.test(value);

function trustProxyFrom(value = ''): Config['trustProxy'] {
  if (['', 'false', 'true'].includes(value)) return value === 'true';
  if (/^\d+$/.test(value)) return Number(value);
  const isProxy = (entry: string): boolean =>
    /^(loopback|linklocal|uniquelocal)$/.test(entry) || isIP(entry.replace(/\/.*/, '')) > 0;
  if (
    value
      .trim()
      .split(/\s*,\s*/)
      .every(isProxy)
  )
    return value;
  throw new OperatorError(
    'TRUST_PROXY must be true, a number of hops, "loopback", or addresses and subnets with commas between.',
  );
}

export function configFrom(
  options: { data: string; plugin?: string[]; safeMode?: boolean },
  env: NodeJS.ProcessEnv,
): Config {
  const logLevel = env.LOG_LEVEL?.toLowerCase() || 'info';
  if (!LOG_LEVELS.includes(logLevel)) throw new OperatorError(`LOG_LEVEL must be one of ${LOG_LEVELS.join(', ')}.`);

  const databaseUrl = env.DATABASE_URL || undefined;
  if (databaseUrl && !(POSTGRES_URL.test(databaseUrl) && URL.canParse(databaseUrl))) {
    throw new OperatorError('DATABASE_URL must look like postgres://user:password@host:5432/database.');
  }
  const idleSeconds = env.PLUGIN_IDLE_SECONDS || '120';
  if (!/^\d{1,6}$/.test(idleSeconds))
    throw new OperatorError('PLUGIN_IDLE_SECONDS must be a whole number of at most six digits, or 0 for never.');

  return {
    dataDir: path.resolve(options.data),
    databaseUrl,
    databaseCa: env.DATABASE_CA || undefined,
    logLevel,
    trustProxy: trustProxyFrom(env.TRUST_PROXY),
    safeMode: options.safeMode ?? false,
    allowsPluginInstall: !isOff(env.PLUGIN_INSTALL),
    pluginIdleMs: Number(idleSeconds) * SECOND,
    limitsRates: !isOff(env.RATE_LIMITS),
    servesMetrics: !isOff(env.METRICS || 'off'),
    releaseFeed: env.RELEASE_FEED || undefined,
    verifiesSmtpTls: isOff(env.SKIP_SMTP_TLS_VERIFY || 'off'),
    pluginDirs: (options.plugin ?? []).map((dir) => path.resolve(dir)),
  };
}

/** One that is not there yet is made when it is first needed. */
export async function ensureWritable({ dataDir }: Config): Promise<void> {
  try {
    await access(dataDir, constants.W_OK);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return;
    throw new OperatorError(
      `Cannot write to the data folder ${dataDir}. Check its owner, its mode and how it is mounted.`,
    );
  }
}

export function configFilePath({ dataDir }: Config): string {
  return path.join(dataDir, 'config.json');
}

export function configFileText(database: DatabaseConfig): string {
  return `${JSON.stringify({ database }, null, 2)}\n`;
}

/** A relative SQLite file lies in the data folder, so that the folder can be moved. */
export function locate({ dataDir }: Config, database: DatabaseConfig): DatabaseConfig {
  return database.dialect === 'sqlite' ? { ...database, file: path.resolve(dataDir, database.file) } : database;
}

/** The site's database, or undefined while none has been chosen. */
export async function readDatabaseConfig(config: Config): Promise<DatabaseConfig | undefined> {
  if (config.databaseUrl) return { dialect: 'postgres', url: config.databaseUrl, ca: config.databaseCa };

  const file = configFilePath(config);
  let content: unknown;
  try {
    content = JSON.parse((await readFile(file, 'utf8')).trim());
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    // A syntax error quotes the text around it, which may be a password.
    throw new OperatorError(
      `Cannot read ${file}: ${error instanceof SyntaxError ? 'it is not JSON' : messageOf(error)}`,
    );
  }
  if (!conforms(ConfigFile, content) || ('url' in content.database && !URL.canParse(content.database.url))) {
    throw new OperatorError(`${file} must name a "database" with a "dialect", and a "file" or a "url".`);
  }
  return locate(config, content.database);
}

/** Never replaces a file. Only its owner may read it, since it can hold a password. */
export async function writeConfigFile(config: Config, database: DatabaseConfig): Promise<void> {
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 });
  await writeFile(configFilePath(config), configFileText(database), { mode: 0o600, flag: 'wx', flush: true });
}
