// The commands for plugin authors. Building needs webpack, which a site does not carry, so the project's own SDK does it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parseManifest, PLUGIN_FILES, PLUGIN_TYPES, SDK_VERSION } from '@askloom/sdk/contract';
import { Command, Option } from 'commander';
import { AUTHORING } from '../build';
import { messageOf, OperatorError } from '../kernel/errors';

/** The starting points for plugins that need no type. */
const CAPABILITY_TEMPLATES = ['guard', 'field', 'command', 'view', 'theme', 'bot'];

/** Every command takes `--data`, though these have no use for it. */
const authorCommand = (name: string): Command => new Command(name).addOption(new Option('--data <dir>').hideHelp());

async function create(folder: string, { type }: { type: string }): Promise<void> {
  const dir = path.resolve(folder);
  const slug = path.basename(dir);
  const values: Record<string, string> = {
    SLUG: slug,
    NAME: slug.replace(/[-_]/g, ' ').replace(/^./, (first) => first.toUpperCase()),
    PATH: slug.replaceAll('_', '-'),
    SDK_RANGE: `^${SDK_VERSION}`,
    ASKLOOM: JSON.stringify(AUTHORING.command).slice(1, -1),
  };
  const filled = async (file: string): Promise<string> =>
    (await readFile(file, 'utf8')).replace(/__([A-Z_]+?)__/g, (all, key: string) => values[key] ?? all);

  if (existsSync(dir) && (await readdir(dir)).length > 0) throw new OperatorError(`${dir} is not empty.`);
  try {
    parseManifest(await filled(path.join(AUTHORING.templatesDir, type, PLUGIN_FILES.manifest)));
  } catch (error) {
    throw new OperatorError(
      `"${slug}" cannot name a plugin. Use lower-case letters, digits and hyphens, such as team-notes. (${messageOf(error)})`,
    );
  }

  for (const template of ['common', type])
    await cp(path.join(AUTHORING.templatesDir, template), dir, { recursive: true });
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (entry.isFile()) await writeFile(file, await filled(file));
    // Under their real names, npm would leave these out of Askloom's package, or take them for its own.
    if (entry.name.endsWith('.template')) await rename(file, file.slice(0, -'.template'.length));
  }
  await cp(AUTHORING.sdkTarball, path.join(dir, 'vendor/askloom-sdk.tgz'));
  console.log(`Created ${slug} from the ${type} template. Next:\n\n  cd ${folder}\n  npm install\n  npm run dev`);
}

async function runProjectSdk(args: string[]): Promise<void> {
  const sdk = path.resolve('node_modules/@askloom/sdk/dist/cjs/build/cli.js');
  if (!existsSync(sdk)) throw new OperatorError("Run this in a plugin's folder, after npm install.");

  const child = spawn(process.execPath, [sdk, ...args], {
    stdio: 'inherit',
    env: { ...process.env, ASKLOOM_BIN: AUTHORING.command },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  await once(child, 'exit');
  process.exitCode = child.exitCode ?? 1;
}

export const createCommand = authorCommand('create')
  .description("write a new plugin's project")
  .argument('<name>', 'its folder, whose name becomes its slug')
  .addOption(
    new Option('--type <type>', 'what to start from')
      .choices([...CAPABILITY_TEMPLATES, ...PLUGIN_TYPES])
      .default('route'),
  )
  .action(create);

export const devCommand = authorCommand('dev')
  .description('run the plugin in this folder on a throwaway site, and reload it on every change')
  .option('--port <port>', 'the port of that site')
  .action(({ port }: { port?: string }) => runProjectSdk(port ? ['dev', '--port', port] : ['dev']));

export const packCommand = authorCommand('pack')
  .description('build and check the plugin in this folder, and write its archive')
  .action(() => runProjectSdk(['pack']));
