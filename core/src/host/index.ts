export { discoverPlugins } from './discovery';
export type { PluginFolder } from './plugin-folder';
export { PluginHost, type PluginState } from './plugin-host';
export { listRemotes, remoteFiles } from './remotes';
export { PluginFailure } from './supervisor';
