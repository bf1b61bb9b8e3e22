// Finds settings that the schema accepts, but that cannot work.
import { refuse, type SettingProblem, type Translate } from '@askloom/sdk/server';
import { configure } from './client';
import { explain } from './explain';
import { gapsIn, isCenter, providersIn, trustsAnyTenant, type OidcHost, type Provider } from './providers';
import type { Settings } from './settings';

/** Within the time that the site gives a route. */
const PATIENCE_MS = 6000;

export function mistakesIn(settings: Settings, t: Translate): string[] {
  const names = [...settings.providers, ...settings.oauth_providers].map(({ name }) => name);
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) !== index));
  const lacksCenter = settings.center.trim() !== '' && !names.some((name) => isCenter(settings, name));
  return [
    ...gapsIn(settings).map(({ name, lacks }) =>
      t('check.lacks', { name, lacks: lacks.map((part) => t(`check.part.${part}`)).join(t('check.and')) }),
    ),
    ...settings.providers.filter(trustsAnyTenant).map(({ name }) => t('check.not_trusted', { name })),
    ...[...repeated].map((name) => t('check.repeated', { name })),
    ...(lacksCenter ? [t('check.no_center', { name: settings.center })] : []),
  ];
}

/** The one mistake that would open members' accounts to strangers is not even saved. */
export function checkSettings({ providers }: Settings): SettingProblem[] {
  return providers.flatMap((entry, index) =>
    trustsAnyTenant(entry) ? { field: `providers.${index}.trust_email`, message: 'check.any_tenant' } : [],
  );
}

/** Asks afresh, since what a login remembers may be out of date. */
function failureOf(provider: Provider, issuer: string, host: OidcHost, t: Translate): Promise<string[]> {
  return new Promise((resolve) => {
    const fail = (reason: string): void => resolve([`${provider.name}: ${reason}`]);
    const timer = setTimeout(fail, PATIENCE_MS, t('check.silent', { issuer, seconds: PATIENCE_MS / 1000 }));
    configure(provider, host)
      .then(() => resolve([]))
      .catch((error: unknown) => fail(explain(error)))
      .finally(() => clearTimeout(timer));
  });
}

export async function testSettings(
  host: OidcHost,
  t: Translate,
): Promise<ReturnType<typeof refuse> | { message: string }> {
  const providers = providersIn(host.settings);
  const asked = providers.flatMap((one) =>
    typeof one.server === 'string' ? [failureOf(one, one.server, host, t)] : [],
  );
  const problems = [...mistakesIn(host.settings, t), ...(await Promise.all(asked)).flat()];
  if (problems.length > 0) return refuse(409, problems.join('\n'));
  if (providers.length === 0) return refuse(409, t('check.none'));
  return { message: t('check.fine') };
}
