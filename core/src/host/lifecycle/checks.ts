import { SDK_VERSION } from '@askloom/sdk/contract';
import { Refusal } from '../../kernel/errors';
import { grantsOf, type PluginFolder } from '../plugin-folder';
import type { PluginHost } from '../plugin-host';

export function ensureReplaceable(host: PluginHost, slug: string): void {
  if (host.options.folders.some((folder) => folder.slug === slug))
    throw new Refusal('error.plugin.fixed', { values: { slug } });
}

export function ensureRunsHere({ outdated, manifest }: PluginFolder): void {
  if (outdated) throw new Refusal('error.plugin.outdated', { values: { range: manifest.sdk, version: SDK_VERSION } });
}

/** Enabling a plugin granted what that version wanted. A version that takes its place and wants more must ask. */
export function ensureConsent(running: PluginFolder, next: PluginFolder, accepted: string[]): void {
  const { permissions: had, origins: reached } = grantsOf(running);
  const isNew = (grant: string): boolean => ![...had, ...reached].includes(grant);
  const more = { permissions: grantsOf(next).permissions.filter(isNew), origins: grantsOf(next).origins.filter(isNew) };

  const wanted = [...more.permissions, ...more.origins];
  if (wanted.some((grant) => !accepted.includes(grant))) {
    throw new Refusal('error.plugin.consent_required', { values: { wanted: wanted.join(',') }, data: more });
  }
}
