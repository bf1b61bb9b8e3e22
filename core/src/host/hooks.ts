import type { HookName, Identity, PluginType, SearchQuery } from '@askloom/sdk/contract';
import { AsyncSeriesBailHook, AsyncSeriesWaterfallHook } from 'tapable';
import { digest } from '../kernel/secrets';
import { PluginFailure, type Supervisor } from './supervisor';

type AuthenticateHook = AsyncSeriesBailHook<[Record<string, string>], Identity | undefined>;

/** The points at which plugins take part. A hook without a tap gives undefined. */
export interface Hooks {
  parse: AsyncSeriesBailHook<[string], string | undefined>;
  transform: AsyncSeriesWaterfallHook<[string]>;
  /** Changes whenever the same Markdown might render differently. Unknown while a render plugin has yet to start. */
  renderFingerprint?: string;
  search: AsyncSeriesBailHook<[SearchQuery], number[] | undefined>;
  /** Checks an address and a password with each connector whose method that is. */
  passwordLogin: AuthenticateHook;
  /** The other connectors, by slug. */
  credentialsLogin: Map<string, AuthenticateHook>;
}

function tapConnector(hook: AuthenticateHook, connector: Supervisor): AuthenticateHook {
  const { slug, manifest } = connector.plugin;
  hook.tapPromise(slug, async (credentials) => {
    const identity = await connector.call('connector.authenticate', credentials);
    if (identity && 'userId' in identity && !manifest.permissions?.includes('passwords')) {
      throw new PluginFailure(`${slug} named an account without the permission "passwords"`);
    }
    return identity ?? undefined;
  });
  return hook;
}

/**
 * tapable cannot remove a tap, so every change builds a new set. Each tap is a proxy to a process.
 * Plugins are tapped in the order given.
 */
export function buildHooks(running: Supervisor[]): Hooks {
  const offering = (type: PluginType, hook: HookName): Supervisor[] =>
    running.filter(({ plugin, hooks }) => plugin.types.includes(type) && hooks?.has(hook));

  const parsers = offering('render', 'render.parse').slice(-1);
  const transformers = offering('render', 'render.transform');
  const chain = [...parsers, ...transformers].map(({ plugin }) => plugin.hash);
  const awaited = running.some(({ plugin, hooks }) => plugin.types.includes('render') && plugin.serverFile && !hooks);
  const hooks: Hooks = {
    parse: new AsyncSeriesBailHook(['markdown']),
    transform: new AsyncSeriesWaterfallHook(['html']),
    renderFingerprint: awaited ? undefined : digest(chain.join()).slice(0, 12),
    search: new AsyncSeriesBailHook(['query']),
    passwordLogin: new AsyncSeriesBailHook(['credentials']),
    credentialsLogin: new Map(),
  };

  for (const parser of parsers) hooks.parse.tapPromise(parser.plugin.slug, (text) => parser.call('render.parse', text));
  for (const transformer of transformers) {
    hooks.transform.tapPromise(transformer.plugin.slug, (html) => transformer.call('render.transform', html));
  }

  for (const provider of offering('search', 'search.query')) {
    // A provider that fails passes, and the one on standby, tapped last, answers.
    const tap = { name: provider.plugin.slug, stage: provider.plugin.manifest.bundled?.standby ? 1 : 0 };
    hooks.search.tapPromise(tap, (query) => provider.call('search.query', query).catch(() => undefined));
  }

  for (const connector of offering('connector', 'connector.authenticate')) {
    const { slug, manifest } = connector.plugin;
    if (manifest.login_method === 'password') tapConnector(hooks.passwordLogin, connector);
    else hooks.credentialsLogin.set(slug, tapConnector(new AsyncSeriesBailHook(['credentials']), connector));
  }
  return hooks;
}
