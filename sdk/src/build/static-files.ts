// What a plugin ships for browsers without compiling it: `src/static/`, and the packages' files in `src/static.json`.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { WebpackError, type WebpackPluginFunction } from 'webpack';
import { PLUGIN_FILES } from '../contract';
import { copyInto } from './copy-files';

const LIST = 'src/static.json';

/** A `*` in the last part of the path stands for any characters. */
function matchesIn(dir: string, pattern: string): string[] {
  const folder = path.posix.dirname(pattern);
  const parts = path.posix.basename(pattern).split('*');
  const wanted = new RegExp(`^${parts.map((part) => part.replace(/\W/g, '\\$&')).join('.*')}$`);
  const names = existsSync(path.join(dir, folder)) ? readdirSync(path.join(dir, folder)) : [];
  return names.filter((name) => wanted.test(name)).map((name) => path.posix.join(folder, name));
}

/** The paths to read, by their names under `static/`. */
function packageFiles(listFile: string): [name: string, source: string][] {
  const list = JSON.parse(readFileSync(listFile, 'utf8')) as Record<string, unknown>;
  return Object.entries(list).flatMap(([name, patterns]) => {
    const places = createRequire(listFile).resolve.paths(name) ?? [];
    const dir = places.map((place) => path.join(place, name)).find((candidate) => existsSync(candidate));
    if (!dir) throw new Error(`the package ${name} is not installed`);
    if (!Array.isArray(patterns)) throw new Error(`${name} needs a list of paths`);
    return patterns.map(String).flatMap((pattern) => {
      const files = pattern.split('/').includes('..') ? [] : matchesIn(dir, pattern);
      if (files.length === 0) throw new Error(`the package ${name} has no ${pattern}`);
      return files.map((file): [string, string] => [`${name}/${file}`, path.join(dir, file)]);
    });
  });
}

export function copyStaticFiles(sourceDir: string): WebpackPluginFunction {
  const listFile = path.resolve(sourceDir, LIST);
  return (compiler) => {
    compiler.hooks.thisCompilation.tap('copyStaticFiles', (compilation) => {
      compilation.hooks.additionalAssets.tap('copyStaticFiles', () => {
        copyInto(compilation, PLUGIN_FILES.static, path.join(sourceDir, 'src', PLUGIN_FILES.static));
        const hasList = existsSync(listFile);
        (hasList ? compilation.fileDependencies : compilation.missingDependencies).add(listFile);
        try {
          for (const [name, source] of hasList ? packageFiles(listFile) : [])
            copyInto(compilation, `${PLUGIN_FILES.static}/${name}`, source);
        } catch (error) {
          compilation.errors.push(new WebpackError(`${LIST} is not valid: ${(error as Error).message}`));
        }
      });
    });
  };
}
