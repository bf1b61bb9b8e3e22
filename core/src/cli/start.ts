import { LIMITS } from '@askloom/sdk/contract';
import { Option } from 'commander';
import { type App, loadApp, openInstalledSite, prepareInstallation, type RunningSite } from '../app';
import { configFrom, ensureWritable } from '../kernel/config';
import { messageOf } from '../kernel/errors';
import { basePathOf, type HttpServer, listen } from '../kernel/http';
import { newSecret } from '../kernel/secrets';
import { hasWayToLogIn } from '../modules/2-members/accounts';
import { siteCommand, type SiteOptions, wholeNumber } from './options';

const LOCKED_OUT =
  'Nobody can log in, because no connector is running. To restore passwords: askloom plugin enable login-password';

interface StartOptions extends SiteOptions {
  port: number;
  host: string;
  safeMode?: boolean;
}

async function install(app: App, server: HttpServer, onInstalled: (running: RunningSite) => void): Promise<void> {
  const installation = prepareInstallation(app, onInstalled);
  if (process.env.AUTO_INSTALL) {
    try {
      return await installation.fromEnvironment(process.env, server.origin);
    } catch (error) {
      console.error(`AUTO_INSTALL failed, so the wizard takes over. ${messageOf(error)}`);
    }
  }
  const token = newSecret();
  server.serve(installation.wizard(token));
  console.log(`Set up Askloom at ${server.origin}/install?token=${token}`);
}

async function start(options: StartOptions): Promise<void> {
  // The listeners stay, so that a second signal, as npm forwards one, does not cut the shutdown short.
  const stopAsked = new Promise((resolve) => ['SIGINT', 'SIGTERM'].forEach((signal) => process.on(signal, resolve)));
  const config = configFrom(options, process.env);
  await ensureWritable(config);
  // Early, so that a busy port is found before anything has started.
  const server = await listen(options.host, options.port);

  let current: RunningSite | undefined;
  const serve = (running: RunningSite): void => {
    current = running;
    server.serve(running.listener);
    console.log(`Askloom is running at ${server.origin}${basePathOf(running.site.settings.current.general.site_url)}/`);
  };

  try {
    const app = { ...(await loadApp(config)), serves: true };
    const installed = await openInstalledSite(app);
    if (installed) serve(installed);
    else await install(app, server, serve);
    if (config.safeMode) console.error('Safe mode: only bundled plugins are running.');
    if (installed && !(await hasWayToLogIn(installed.site, installed.site.db))) console.error(LOCKED_OUT);
    await stopAsked;
  } finally {
    current?.site.plugins.streams.close();
    await server.close();
    await current?.close();
  }
}

export const startCommand = siteCommand('start')
  .description('serve the site, or the wizard before installation')
  .addOption(
    new Option('--port <port>', 'the port; 0 takes a free one')
      .env('PORT')
      .default(9080)
      .argParser(wholeNumber(0, LIMITS.port.max)),
  )
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--safe-mode', 'run bundled plugins only')
  .action(start);
