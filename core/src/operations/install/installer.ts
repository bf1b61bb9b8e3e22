import type { DatabaseInput, Reply, SiteInput } from '@askloom/sdk/contract';
import pLimit from 'p-limit';
import { configFilePath, configFileText, locate, readDatabaseConfig, writeConfigFile } from '../../kernel/config';
import { type Database, type DatabaseConfig, openDatabase } from '../../kernel/database';
import { messageOf, Refusal } from '../../kernel/errors';
import type { Environment } from '../../kernel/kernel';
import type { Site } from '../../modules/1-base/site';
import { databaseConfigOf } from './database-input';
import { isForeign, isInstalled } from './database-state';
import { populateSite } from './populate-site';

export type InstallSteps = Pick<Installer<never>, 'progress' | 'checkDatabase' | 'writeConfig' | 'finish'>;

/** The steps of an installation, for the wizard and for AUTO_INSTALL alike. */
export class Installer<Running extends { site: Site; close(): Promise<void> }> {
  private readonly inTurn = pLimit(1);
  private finished = false;

  constructor(
    private readonly environment: Environment,
    /** Takes the database over, and closes it with the site or on failure. */
    private readonly openSite: (db: Database) => Promise<Running>,
    private readonly onInstalled: (running: Running) => void,
  ) {}

  async progress(): Promise<Reply<'POST installation/config-file/check'>> {
    const configured = await this.configured();
    const db = configured && (await openDatabase(configured).catch(() => undefined));
    try {
      const installed = db !== undefined && (await isInstalled(db));
      return {
        config_file_exist: configured !== undefined,
        db_connection_success: db !== undefined,
        db_table_exist: installed,
      };
    } finally {
      await db?.close();
    }
  }

  async checkDatabase(input: DatabaseInput): Promise<void> {
    const db = await this.connect(locate(this.environment.config, databaseConfigOf(input)));
    await db.close();
  }

  /** Leaves a config that exists as it is. */
  async writeConfig(input: DatabaseInput): Promise<void> {
    if (await this.configured()) return;
    await this.checkDatabase(input);

    const { config } = this.environment;
    const database = databaseConfigOf(input);
    await writeConfigFile(config, database).catch((error: unknown) => {
      throw new Refusal('error.install.create_config_failed', {
        values: { file: configFilePath(config), error: messageOf(error) },
        data: { success: false, create_config_failed: true, default_config: configFileText(database) },
      });
    });
  }

  /** A database that already holds a site is served as it is. */
  finish(input: SiteInput): Promise<void> {
    return this.inTurn(async () => {
      if (this.finished) return;
      const configured = await this.configured();
      if (!configured)
        throw new Refusal('error.config.read_config_failed', { message: { key: 'error.config.missing' } });

      const running = await this.openSite(await this.connect(configured)).catch((error: unknown) => {
        throw new Refusal('error.database.create_table_failed', { values: { error: messageOf(error) } });
      });
      try {
        await populateSite(running.site, input);
      } catch (error) {
        await running.close();
        throw error;
      }
      this.finished = true;
      this.onInstalled(running);
    });
  }

  private configured(): Promise<DatabaseConfig | undefined> {
    return readDatabaseConfig(this.environment.config).catch((error: unknown) => {
      throw new Refusal('error.config.read_config_failed', { values: { error: messageOf(error) } });
    });
  }

  private async connect(database: DatabaseConfig): Promise<Database> {
    const db = await openDatabase(database).catch((error: unknown) => {
      throw new Refusal('error.database.connection_failed', { values: { error: messageOf(error) } });
    });
    if (!(await isForeign(db))) return db;
    await db.close();
    throw new Refusal('error.database.not_empty');
  }
}
