#!/usr/bin/env node
// The command `askloom-sdk`, which a plugin's npm scripts and `askloom plugin` run in the plugin's folder.
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { develop } from './dev';
import { archiveOf, buildPlugin } from './pack';
import { readManifest, type PluginBuild } from './plugin-configs';

const USAGE = 'Usage: askloom-sdk build | pack | dev [--port PORT]';

const build: PluginBuild = { sourceDir: process.cwd(), outDir: path.resolve('dist'), mode: 'production' };

async function pack(): Promise<void> {
  await buildPlugin(build);
  const archive = await archiveOf(build.outDir);
  const file = `${readManifest(build.outDir).slug_name}.tgz`;
  await writeFile(file, archive);
  console.log(`${createHash('sha256').update(archive).digest('hex')}  ${file}`);
}

async function main(): Promise<void> {
  const { positionals, values } = parseArgs({ allowPositionals: true, options: { port: { type: 'string' } } });
  const [command] = positionals;
  if (command === 'build') return buildPlugin(build);
  if (command === 'pack') return pack();
  if (command !== 'dev') throw new Error(USAGE);
  // A folder of its own, so that `npm test` can run meanwhile.
  return develop(
    { ...build, outDir: path.resolve('node_modules/.cache/askloom'), mode: 'development' },
    Number(values.port) || undefined,
  );
}

main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
