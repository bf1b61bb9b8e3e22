import { AsyncSeriesHook } from 'tapable';
import type { PluginHost } from '../../../host';
import type { Kernel } from '../../../kernel/kernel';
import { Settings } from './settings';

/** What every command and query is given. */
export interface Site extends Kernel {
  plugins: PluginHost;
  settings: Settings;
  /** Called on shutdown, after the last request and while the database is still open. */
  stopping: AsyncSeriesHook<[]>;
}

export async function createSite(kernel: Kernel, plugins: PluginHost): Promise<Site> {
  const settings = new Settings(kernel);
  await settings.start();
  return { ...kernel, plugins, settings, stopping: new AsyncSeriesHook() };
}

/** A link that leaves the site, such as in a mail. It never depends on a request's Host header. */
export function addressOf(site: Site, path: string): string {
  return site.settings.current.general.site_url + path;
}
