import { readFileSync } from 'node:fs';
import { sources, type WebpackPluginFunction } from 'webpack';

/** Puts files into the output as they are. Keys are names in the output, and values are paths to read. */
export function copyFiles(files: Record<string, string>): WebpackPluginFunction {
  return (compiler) => {
    compiler.hooks.thisCompilation.tap('copyFiles', (compilation) => {
      compilation.hooks.additionalAssets.tap('copyFiles', () => {
        for (const [name, file] of Object.entries(files)) {
          compilation.fileDependencies.add(file);
          compilation.emitAsset(name, new sources.RawSource(readFileSync(file)));
        }
      });
    });
  };
}
