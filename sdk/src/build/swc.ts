import type { Configuration } from 'webpack';

export type BuildMode = 'development' | 'production';

/** SWC's options of these names, for a build that needs more rewritten than the syntax of ES2022 asks. */
export interface Lowering {
  env: object;
  loose: boolean;
}

/** The part of a webpack configuration that compiles TypeScript and JSX. It checks no types; `tsc` does. */
export function compileWithSwc(
  mode: BuildMode,
  experimental?: object,
  lowering?: Lowering,
): Pick<Configuration, 'mode' | 'module' | 'resolve' | 'performance'> {
  // Never React's development runtime for JSX, which the shell does not lend to plugins.
  const jsc = { transform: { react: { runtime: 'automatic', development: false } }, experimental };
  const options = lowering
    ? { env: lowering.env, jsc: { ...jsc, loose: lowering.loose } }
    : { jsc: { ...jsc, target: 'es2022' } };
  return {
    mode,
    performance: false,
    resolve: { extensions: ['.ts', '.tsx', '.js', '.json'], extensionAlias: { '.js': ['.js', '.ts'] } },
    module: {
      rules: [{ test: /\.tsx?$/, loader: require.resolve('swc-loader'), options }],
      // Code that asks Node.js for a `require` means files that exist only at run time.
      parser: { javascript: { createRequire: false } },
    },
  };
}
