import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { sources, type Compilation, type WebpackPluginFunction } from 'webpack';

export function copyInto(compilation: Compilation, name: string, source: string): void {
  const stats = statSync(source, { throwIfNoEntry: false });
  if (!stats) return void compilation.missingDependencies.add(source);
  if (stats.isDirectory()) {
    compilation.contextDependencies.add(source);
    for (const entry of readdirSync(source)) copyInto(compilation, `${name}/${entry}`, path.join(source, entry));
  } else {
    compilation.fileDependencies.add(source);
    compilation.emitAsset(name, new sources.RawSource(readFileSync(source)));
  }
}

/** Puts files and folders into the output, if they exist. Keys are names in the output, and values are paths to read. */
export function copyFiles(files: Record<string, string>): WebpackPluginFunction {
  return (compiler) => {
    compiler.hooks.thisCompilation.tap('copyFiles', (compilation) => {
      compilation.hooks.additionalAssets.tap('copyFiles', () => {
        for (const [name, source] of Object.entries(files)) copyInto(compilation, name, source);
      });
    });
  };
}
