import { isDeepStrictEqual } from 'node:util';
import type { SettingProblem } from '@askloom/sdk/server';
import type { ScimHost } from './host';
import { keysIn, readRenames, type Renames, renamesAfter, writeRenames } from './role-groups';
import type { Settings } from './settings';

const providerIn = (settings: Settings): string => settings.login_provider.trim().toLowerCase();

function setRules(host: ScimHost, ...views: Renames[]): Promise<void> {
  const { settings } = host;
  const presentNames = (names: string[]): string[] => [
    ...new Set(keysIn(names).flatMap((name) => views.map((renames) => renames.get(name) ?? name))),
  ];
  return host.provisioning.setRules({
    loginProvider: providerIn(settings) || null,
    adminGroups: presentNames(settings.admin_groups),
    moderatorGroups: presentNames(settings.moderator_groups),
  });
}

/** Also forgets the renames of names that the settings no longer have. */
export async function sendRules(host: ScimHost): Promise<void> {
  const before = await readRenames(host);
  const after = renamesAfter(host, before);
  if (after.size < before.size) await writeRenames(host, after);
  await setRules(host, after);
}

/** Both names count while a group changes, so that nobody loses their role, and with it their logins, in between. */
export async function keepingRoles(
  host: ScimHost,
  { from, to }: { from?: string; to?: string },
  change: () => Promise<void>,
): Promise<void> {
  const before = await readRenames(host);
  const after = renamesAfter(host, before, from, to);
  if (isDeepStrictEqual(before, after)) return change();
  await setRules(host, before, after);
  await change();
  await writeRenames(host, after);
  await setRules(host, after);
}

export async function checkSettings(settings: Settings, host: ScimHost): Promise<SettingProblem[]> {
  const wanted = providerIn(settings);
  const names = await host.provisioning.loginProviders();
  if (wanted === '' || names.includes(wanted)) return [];
  const t = await host.translator();
  const message = names.length > 0 ? t('login_provider.unknown', { names: names.join(', ') }) : 'login_provider.none';
  return [{ field: 'login_provider', message }];
}
