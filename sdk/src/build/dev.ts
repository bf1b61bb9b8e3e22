import { rm } from 'node:fs/promises';
import webpack, { type MultiCompiler } from 'webpack';
import { ADMIN, CallFailed, startSite, type TestSite } from '../testing';
import { addReloader } from './dev-reload';
import { archiveOf, ensureCompiled } from './pack';
import { entriesOf, pluginConfigs, readManifest, type PluginBuild } from './plugin-configs';
import { writeSettingsTypes } from './settings-types';

/** Each build goes in as an upgrade, so migrations and the plugin's data behave as on a real site. */
async function load(site: TestSite, { sourceDir, outDir }: PluginBuild): Promise<void> {
  const manifest = readManifest(sourceDir);
  writeSettingsTypes(sourceDir, manifest);
  if (!entriesOf(sourceDir).ui) await addReloader(manifest, outDir);
  const { name, status, last_error: error } = await site.addPlugin(await archiveOf(outDir));
  console.log(status === 'active' ? `Loaded ${name}.` : `${name} is ${status}. ${error}`);
}

/** Runs a plugin on a throwaway site, and loads it again whenever a source changes, until the process is told to stop. */
export async function develop(build: PluginBuild, port?: number): Promise<void> {
  const stopAsked = new Promise((resolve) => ['SIGINT', 'SIGTERM'].forEach((signal) => process.on(signal, resolve)));
  // A bad manifest is reported before a site is started for it.
  readManifest(build.sourceDir);

  const site = await startSite({
    port,
    install: { site_name: 'Plugin workshop', privilege_level: 1 },
    onLog: (text) => process.stderr.write(text),
  });
  console.log(
    `A throwaway site is running at ${site.url}/\nLog in as ${ADMIN.email} with the password "${ADMIN.password}".`,
  );

  let turn = Promise.resolve();
  let isStopping = false;
  let watching: ReturnType<MultiCompiler['watch']> | undefined;
  const stopWatching = (): Promise<unknown> =>
    new Promise((resolve) => (watching ? watching.close(resolve) : resolve(0)));

  const inTurn = (step: () => Promise<void>): void => {
    turn = turn
      .then(() => (isStopping ? undefined : step()))
      .catch((failure: Error) => {
        // Ctrl-C reaches the site too, and so cuts off a load that is under way.
        if (!isStopping) console.error(failure instanceof CallFailed ? failure.envelope.msg : failure.message);
      });
  };

  // A half that is added or removed needs other configurations.
  let watchedHalves = '';
  const halves = (): string => JSON.stringify(entriesOf(build.sourceDir));
  const watch = async (): Promise<void> => {
    const configs = pluginConfigs(build, { reloads: true });
    watchedHalves = halves();
    await stopWatching();
    await rm(build.outDir, { recursive: true, force: true });
    const own: typeof watching = webpack(configs).watch({ aggregateTimeout: 100 }, (error, stats) =>
      inTurn(async () => {
        if (own !== watching) return;
        if (halves() !== watchedHalves) return watch();
        ensureCompiled(error, stats);
        await load(site, build);
      }),
    );
    watching = own;
  };
  inTurn(watch);

  await stopAsked;
  isStopping = true;
  await turn;
  await stopWatching();
  await site.dispose();
}
