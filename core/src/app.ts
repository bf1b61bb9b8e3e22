// The only place that wires things together.
import type { RequestListener } from 'node:http';
import { Router } from 'express';
import { MIGRATIONS } from '../migrations';
import { type Build, currentRelease, loadBuild } from './build';
import { discoverPlugins, type PluginFolder, PluginHost, pluginRoutes, remoteFiles } from './host';
import { SECOND } from './kernel/clock';
import { type Config, readDatabaseConfig } from './kernel/config';
import { type Database, migrate, openDatabase } from './kernel/database';
import {
  answerHealthy,
  answerReady,
  Api,
  basePathOf,
  catchUpOnWrites,
  createExpressApp,
  underBasePath,
} from './kernel/http';
import { createKernel, type Environment } from './kernel/kernel';
import { loadLanguages } from './kernel/languages';
import { createLog } from './kernel/log';
import { metricsRoutes } from './kernel/metrics';
import messages from './locales/en_US.json';
import { base } from './modules/1-base';
import { createSite, type SetUp, type Site } from './modules/1-base/site';
import { members } from './modules/2-members';
import { loginRedirects } from './modules/2-members/logins';
import { uploadFiles } from './modules/2-members/uploads';
import { content } from './modules/3-content';
import { type Access, gateOf } from './modules/3-content/access';
import { guardUploads } from './modules/3-content/posts';
import { participation } from './modules/4-participation';
import { reading } from './modules/5-reading';
import { community } from './modules/6-community';
import { shareVisits } from './modules/6-community/badges';
import { archiveDownloads } from './modules/6-community/member-data';
import { unsubscribeRoute } from './modules/6-community/notifications';
import { web } from './modules/7-web';
import { oldUploadRoutes } from './modules/7-web/old-addresses';
import {
  apiReferenceRoutes,
  assetRoutes,
  crawlerRoutes,
  ownAssetRoutes,
  pageRoutes,
  stringsRoute,
} from './modules/7-web/pages';
import { operations } from './operations';
import { backupDownloads } from './operations/backups';
import { workOnImports } from './operations/import-runs';
import { autoInstall, Installer, isInstalled, wizardRoutes } from './operations/install';

const LAYERS: SetUp<Access>[][] = [base, members, content, participation, reading, community, web, operations];

/** How long a shutdown waits for what plugins are doing. */
const PLUGIN_GRACE_MS = 5 * SECOND;

/** Everything that a command has before it touches a database. */
export interface App {
  environment: Environment;
  build: Build;
  plugins: PluginFolder[];
  /** Runs neither plugins nor jobs: for commands that only manage the site. */
  passive?: boolean;
  /** It stays, so it also takes the jobs that a command could not finish. */
  serves?: boolean;
}

/** A site with its plugins and jobs at work. */
export interface RunningSite {
  site: Site;
  listener: RequestListener;
  close(): Promise<void>;
}

export async function loadApp(config: Config): Promise<App> {
  const build = loadBuild();
  const log = createLog(config.logLevel);
  const english = { label: 'English', server: messages, shell: build.shell.server.english };
  const languages = await loadLanguages(english, build.languagesDir, config.dataDir, log);
  const plugins = await discoverPlugins(build.pluginsDir, config.pluginDirs);
  return { environment: { config, clock: Date.now, log, languages }, build, plugins };
}

/** A request passes these in order, until one answers it. */
function listenerFor(site: Site, api: Api, { shell }: Build): RequestListener {
  const basePath = (): string => basePathOf(site.settings.current.general.site_url);
  return createExpressApp(site, [
    // Another node may have answered this client's write a moment ago.
    ...(site.db.driver.catchUp ? [catchUpOnWrites(site.db)] : []),
    underBasePath(basePath),
    ...(site.config.servesMetrics
      ? [metricsRoutes(site, () => site.plugins.states().filter(({ status }) => status === 'failing').length)]
      : []),
    pluginRoutes(site.plugins, api),
    loginRedirects(site),
    unsubscribeRoute(site),
    api.middleware(),
    Router().get('/healthz', answerHealthy).get('/readyz', answerReady(site.db, site.log)),
    apiReferenceRoutes(site),
    ownAssetRoutes(site),
    assetRoutes(shell),
    stringsRoute(site),
    crawlerRoutes(site),
    remoteFiles(site.plugins),
    oldUploadRoutes(site),
    uploadFiles(site, guardUploads(site)),
    backupDownloads(site),
    archiveDownloads(site),
    shareVisits(site),
    pageRoutes(site, api, shell),
  ]);
}

async function openSite({ environment, build, plugins, passive, serves }: App, db: Database): Promise<RunningSite> {
  let site: Site | undefined;
  const close = async (): Promise<void> => {
    site?.changes.stop();
    await site?.stopping.promise();
    const impatience = setTimeout(() => site?.plugins.kill(), PLUGIN_GRACE_MS);
    await site?.jobs.stop();
    await site?.plugins.stop();
    clearTimeout(impatience);
    await db.close();
  };

  try {
    await migrate(db, MIGRATIONS);
    const kernel = await createKernel(environment, db);
    site = await createSite(
      kernel,
      currentRelease(),
      new PluginHost(kernel, { folders: plugins, runnerFile: build.runnerFile, passive }),
    );

    const api = new Api(environment, gateOf(site), db.cache);
    for (const setUp of LAYERS.flat()) await setUp(site, api);
    api.assertHandles(({ access }) => access !== 'install');

    const listener = listenerFor(site, api, build);

    await site.plugins.start();
    if (serves) workOnImports(site);
    if (!passive) site.jobs.start();
    return { site, listener, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Undefined while there is no site yet. */
export async function openInstalledSite(app: App): Promise<RunningSite | undefined> {
  const database = await readDatabaseConfig(app.environment.config);
  if (!database) return undefined;
  const db = await openDatabase(database);
  if (await isInstalled(db)) return openSite(app, db);
  await db.close();
  return undefined;
}

/** The two ways to install. Either ends by handing the new site to `onInstalled`. */
export function prepareInstallation(
  app: App,
  onInstalled: (running: RunningSite) => void,
): { fromEnvironment(env: NodeJS.ProcessEnv, origin: string): Promise<void>; wizard(token: string): RequestListener } {
  const { environment, build } = app;
  const installer = new Installer(environment, (db) => openSite(app, db), onInstalled);
  return {
    fromEnvironment: (env, origin) => autoInstall(installer, environment.languages, env, origin),
    wizard: (token) => createExpressApp(environment, [wizardRoutes(environment, installer, build, token)]),
  };
}
