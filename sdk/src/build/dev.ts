import { rm } from 'node:fs/promises';
import webpack from 'webpack';
import { ADMIN, CallFailed, startSite, type TestSite } from '../testing';
import { archiveOf, ensureCompiled } from './pack';
import { pluginConfigs, readManifest, type PluginBuild } from './plugin-configs';
import { writeSettingsTypes } from './settings-types';

/** Each build goes in as an upgrade, so migrations and the plugin's data behave as on a real site. */
async function load(site: TestSite, { sourceDir, outDir }: PluginBuild): Promise<void> {
  writeSettingsTypes(sourceDir, readManifest(sourceDir));
  const { name, status, last_error: error } = await site.addPlugin(await archiveOf(outDir));
  console.log(status === 'active' ? `Loaded ${name}.` : `${name} is ${status}. ${error}`);
}

/** Runs a plugin on a throwaway site, and loads it again whenever a source changes, until the process is told to stop. */
export async function develop(build: PluginBuild, port?: number): Promise<void> {
  const stopAsked = new Promise((resolve) => ['SIGINT', 'SIGTERM'].forEach((signal) => process.on(signal, resolve)));
  const configs = pluginConfigs(build, { reloads: true });
  await rm(build.outDir, { recursive: true, force: true });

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
  const watching = webpack(configs).watch({ aggregateTimeout: 100 }, (error, stats) => {
    turn = turn
      .then(() => ensureCompiled(error, stats))
      .then(() => load(site, build))
      .catch((failure: Error) => {
        // Ctrl-C reaches the site too, and so cuts off a load that is under way.
        if (!isStopping) console.error(failure instanceof CallFailed ? failure.envelope.msg : failure.message);
      });
  });

  await stopAsked;
  isStopping = true;
  await new Promise((resolve) => watching?.close(resolve));
  await turn;
  await site.dispose();
}
