import type { HookInputs, HookResult, LoginProvider, UserCenter } from '@askloom/sdk/contract';
import type { Supervisor } from './process/supervisor';

type ProviderHook = 'connector.begin' | 'connector.finish' | 'connector.profile';

/** A place to log in, with the plugin that leads there. Every change of any plugin makes new objects of these. */
export interface Provider extends LoginProvider {
  slug: string;
  /** Of those that offer to be the user center, only the first is. */
  isCenter: boolean;
  has: (hook: ProviderHook) => boolean;
  call: <Name extends ProviderHook>(hook: Name, input: HookInputs[Name]) => Promise<HookResult<Name>>;
}

/** The providers of the redirect connectors. They are asked when plugins or their settings change, and not per request. */
export class Providers {
  all: Provider[] = [];
  center?: Provider & { userCenter: UserCenter };
  private latest = 0;

  async refresh(running: Supervisor[]): Promise<void> {
    const turn = (this.latest += 1);
    const connectors = running.filter(({ plugin }) => plugin.manifest.login_method === 'redirect');
    const offered = (await Promise.all(connectors.map((connector) => this.offeredBy(connector)))).flat();
    if (turn !== this.latest) return;

    const unique = offered.filter(({ name }, index) => offered.findIndex((other) => other.name === name) === index);
    const center = unique.find(({ userCenter }) => userCenter);
    this.all = unique.map((provider) => ({ ...provider, isCenter: provider === center }));
    this.center = this.all.find((provider): provider is NonNullable<typeof this.center> => provider.isCenter);
  }

  /** A connector that is down keeps its providers, so that its failure does not reopen the local accounts. */
  private async offeredBy(connector: Supervisor): Promise<Omit<Provider, 'isCenter'>[]> {
    const { slug } = connector.plugin;
    const known = this.all.filter((provider) => provider.slug === slug);
    return (await connector.call('connector.providers', null).catch(() => known)).map((provider) => ({
      ...provider,
      slug,
      has: (hook) => connector.hooks?.has(hook) ?? false,
      call: (hook, input) => connector.call(hook, input),
    }));
  }
}
