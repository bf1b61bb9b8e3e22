import type { SettingValues } from '@askloom/sdk/contract';
import type { Monitor } from './monitor';
import type { PluginFolder } from './plugin-folder';

/** One version of a plugin on one generation of its data: what a process runs, and what the services act for. */
export interface Instance {
  plugin: PluginFolder;
  generation: string;
  /** The site's, with their defaults. */
  settings: SettingValues;
  monitor: Monitor;
  /** Goes up whenever it has stored something on this node, or its settings have changed. */
  changes?: number;
  /** It is being tried out on a copy of its data, before an upgrade. */
  onTrial?: boolean;
}

export function noteChange(instance: Instance): void {
  instance.changes = (instance.changes ?? 0) + 1;
}
