import type { Configuration } from 'webpack';

export type BuildMode = 'development' | 'production';

/** The part of a webpack configuration that compiles TypeScript and JSX. It checks no types; `tsc` does. */
export function compileWithSwc(
  mode: BuildMode,
  experimental?: object,
): Pick<Configuration, 'mode' | 'module' | 'resolve' | 'performance'> {
  // Never React's development runtime for JSX, which the shell does not lend to plugins.
  const jsc = { target: 'es2022', transform: { react: { runtime: 'automatic', development: false } }, experimental };
  return {
    mode,
    performance: false,
    resolve: { extensions: ['.ts', '.tsx', '.js', '.json'], extensionAlias: { '.js': ['.js', '.ts'] } },
    module: {
      rules: [{ test: /\.tsx?$/, loader: require.resolve('swc-loader'), options: { jsc } }],
      // Code that asks Node.js for a `require` means files that exist only at run time.
      parser: { javascript: { createRequire: false } },
    },
  };
}
