/** Where a built plugin keeps each of its parts. Either half may be absent. */
export const PLUGIN_FILES = {
  manifest: 'plugin.json',
  server: 'server.cjs',
  locales: 'locales',
  /** Translations of the site and of other plugins. */
  languages: 'languages',
  browser: 'browser',
  /** Inside the browser folder. */
  remoteEntry: 'remote-entry.js',
  styles: 'styles.css',
  /** Files that browsers get as they are, such as fonts. */
  static: 'static',
} as const;

/** The most that an archive may be, packed and unpacked. */
export const ARCHIVE_LIMITS = { bytes: 10 * 1024 * 1024, unpackedBytes: 40 * 1024 * 1024, files: 1000 } as const;

/** The module that a plugin's Module Federation container exposes. */
export const REMOTE_MODULE = 'plugin';

/** The packages that the shell lends to every browser half, so that a page has one copy of each. */
export const SHARED_PACKAGES = [
  'react',
  'react/jsx-runtime',
  'react-dom',
  'styled-components',
  '@askloom/sdk/ui',
] as const;

/** The global under which a plugin's container registers. */
export function containerName(slug: string): string {
  return `askloom_${slug.replaceAll('-', '$')}`;
}

/** The global through which a container's chunks arrive. */
export function chunksName(container: string): string {
  return `${container}$$chunks`;
}
