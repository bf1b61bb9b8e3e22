// Finds settings that the schema accepts, but that cannot work.
import { refuse } from '@askloom/sdk/server';
import { configure } from './client';
import { explain } from './explain';
import { gapsIn, isCenter, providersIn, type OidcHost, type Provider } from './providers';
import type { Settings } from './settings';

/** Within the time that the site gives a route. */
const PATIENCE_MS = 6000;

export function mistakesIn(settings: Settings): string[] {
  const names = [...settings.providers, ...settings.oauth_providers].map(({ name }) => name);
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) !== index));
  const lacksCenter = settings.center.trim() !== '' && !names.some((name) => isCenter(settings, name));
  return [
    ...gapsIn(settings).map(({ name, lacks }) => `${name} is not offered: it lacks ${lacks.join(' and ')}.`),
    ...[...repeated].map((name) => `Several providers are called ${name}, and only one of them is offered.`),
    ...(lacksCenter ? [`There is no user center, because no provider is called ${settings.center}.`] : []),
  ];
}

/** Asks afresh, since what a login remembers may be out of date. */
function failureOf(provider: Provider, issuer: string, host: OidcHost): Promise<string[]> {
  return new Promise((resolve) => {
    const fail = (reason: string): void => resolve([`${provider.name}: ${reason}`]);
    const timer = setTimeout(fail, PATIENCE_MS, `${issuer} did not answer in ${PATIENCE_MS / 1000} seconds.`);
    configure(provider, host)
      .then(() => resolve([]))
      .catch((error: unknown) => fail(explain(error)))
      .finally(() => clearTimeout(timer));
  });
}

export async function testSettings(host: OidcHost): Promise<ReturnType<typeof refuse> | { message: string }> {
  const providers = providersIn(host.settings);
  const asked = providers.flatMap((one) => (typeof one.server === 'string' ? [failureOf(one, one.server, host)] : []));
  const problems = [...mistakesIn(host.settings), ...(await Promise.all(asked)).flat()];
  if (problems.length > 0) return refuse(409, problems.join('\n'));
  if (providers.length === 0) return refuse(409, 'No provider is saved yet.');
  return { message: 'No mistake found. Only a login tests client IDs, secrets and OAuth 2 addresses.' };
}
