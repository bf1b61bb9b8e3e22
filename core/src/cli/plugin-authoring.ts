// The commands for plugin authors. Building needs webpack, which a site does not carry, so the project's own SDK does it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command, Option } from 'commander';
import { AUTHORING } from '../build';
import { OperatorError } from '../kernel/errors';
import { TEMPLATES, writeProject } from './plugin-project';

/** Every command takes `--data`, though these have no use for it. */
const authorCommand = (name: string): Command => new Command(name).addOption(new Option('--data <dir>').hideHelp());

async function create(folder: string, { type }: { type: string }): Promise<void> {
  await writeProject(folder, type, AUTHORING);
  console.log(`Created a plugin from the ${type} template. Next:\n\n  cd ${folder}\n  npm install\n  npm run dev`);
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
  .addOption(new Option('--type <type>', 'what to start from').choices(TEMPLATES).default('route'))
  .action(create);

export const devCommand = authorCommand('dev')
  .description('run the plugin in this folder on a throwaway site, and reload it on every change')
  .option('--port <port>', 'the port of that site')
  .action(({ port }: { port?: string }) => runProjectSdk(port ? ['dev', '--port', port] : ['dev']));

export const packCommand = authorCommand('pack')
  .description('build and check the plugin in this folder, and write its archive')
  .action(() => runProjectSdk(['pack']));
