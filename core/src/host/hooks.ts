import type {
  EditorTool,
  HookInputs,
  HookName,
  HookResult,
  Identity,
  PluginType,
  SearchQuery,
} from '@askloom/sdk/contract';
import { AsyncSeriesBailHook, AsyncSeriesWaterfallHook } from 'tapable';
import { digest } from '../kernel/secrets';
import type { PluginFolder } from './plugin-folder';
import { PluginFailure, type Supervisor } from './process/supervisor';

type AuthenticateHook = AsyncSeriesBailHook<[Record<string, string>], Identity | undefined>;

type Proxy<Name extends HookName> = AsyncSeriesBailHook<[HookInputs[Name]], HookResult<Name>>;

/** The points at which plugins take part. A hook without a tap gives undefined. */
export interface Hooks {
  parse: AsyncSeriesBailHook<[string], string | undefined>;
  /** Each tap passes on what it got if its plugin fails, and says so in `incomplete`. */
  transform: AsyncSeriesWaterfallHook<[{ html: string; incomplete: boolean }]>;
  /** The classes that the sanitiser should let through for the render plugins. */
  renderClasses: string[];
  /** Changes whenever the same Markdown might render differently. Unknown while a render plugin has yet to start. */
  renderFingerprint?: string;
  search: AsyncSeriesBailHook<[SearchQuery], number[] | undefined>;
  /** Checks an address and a password with each connector whose method that is. */
  passwordLogin: AuthenticateHook;
  /** The other connectors, by slug. */
  credentialsLogin: Map<string, AuthenticateHook>;
  editorTools: AsyncSeriesWaterfallHook<[{ plugin: PluginFolder; tool: EditorTool }[], number]>;
  /** Present whenever a captcha plugin is enabled, running or not, so that its failure refuses the action. */
  captcha?: { provider: string; create: Proxy<'captcha.create'>; verify: Proxy<'captcha.verify'> };
}

const ofType = (running: Supervisor[], type: PluginType): Supervisor[] =>
  running.filter(({ plugin }) => plugin.types.includes(type));

function renderHooks(
  running: Supervisor[],
): Pick<Hooks, 'parse' | 'transform' | 'renderClasses' | 'renderFingerprint'> {
  // Posts are rendered for good without a plugin that has been given up on.
  const renderers = ofType(running, 'render').filter(({ quarantined }) => !quarantined);
  const parsers = renderers.filter(({ hooks }) => hooks?.has('render.parse')).slice(-1);
  const transformers = renderers.filter(({ hooks }) => hooks?.has('render.transform'));

  const parse: Hooks['parse'] = new AsyncSeriesBailHook(['markdown']);
  for (const parser of parsers) parse.tapPromise(parser.plugin.slug, (text) => parser.call('render.parse', text));

  const transform: Hooks['transform'] = new AsyncSeriesWaterfallHook(['rendering']);
  for (const transformer of transformers) {
    transform.tapPromise(transformer.plugin.slug, (rendering) =>
      transformer.call('render.transform', rendering.html).then(
        (html) => ({ ...rendering, html }),
        () => ({ ...rendering, incomplete: true }),
      ),
    );
  }

  const renderClasses = renderers.flatMap(({ plugin }) => plugin.manifest.classes ?? []);
  const chain = [...parsers, ...transformers].map(({ plugin, instance }) => [plugin.hash, instance.settings]);
  const awaited = renderers.some(({ plugin, hooks }) => plugin.serverFile && !hooks);
  return {
    parse,
    transform,
    renderClasses,
    renderFingerprint: awaited ? undefined : digest(JSON.stringify([chain, renderClasses])).slice(0, 12),
  };
}

function searchHook(running: Supervisor[]): Hooks['search'] {
  const search: Hooks['search'] = new AsyncSeriesBailHook(['query']);
  for (const provider of ofType(running, 'search')) {
    // A provider that fails passes, and the one on standby, tapped last, answers.
    const tap = { name: provider.plugin.slug, stage: provider.plugin.manifest.bundled?.standby ? 1 : 0 };
    search.tapPromise(tap, (query) => provider.call('search.query', query).catch(() => undefined));
  }
  return search;
}

function loginHooks(running: Supervisor[]): Pick<Hooks, 'passwordLogin' | 'credentialsLogin'> {
  const passwordLogin: AuthenticateHook = new AsyncSeriesBailHook(['credentials']);
  const credentialsLogin = new Map<string, AuthenticateHook>();

  for (const connector of ofType(running, 'connector')) {
    const { slug, manifest } = connector.plugin;
    const hook: AuthenticateHook =
      manifest.login_method === 'password' ? passwordLogin : new AsyncSeriesBailHook(['credentials']);
    if (hook !== passwordLogin) credentialsLogin.set(slug, hook);

    hook.tapPromise(slug, async (credentials) => {
      const identity = await connector.call('connector.authenticate', credentials);
      if (!identity || !('userId' in identity) || manifest.permissions?.includes('passwords'))
        return identity ?? undefined;
      connector.instance.monitor.fail('It named one of the site\'s accounts, which needs the permission "passwords"');
      throw new PluginFailure(`${slug} named an account`);
    });
  }
  return { passwordLogin, credentialsLogin };
}

function editorHook(running: Supervisor[]): Hooks['editorTools'] {
  const hook: Hooks['editorTools'] = new AsyncSeriesWaterfallHook(['tools', 'userId']);
  for (const editor of ofType(running, 'editor')) {
    const { plugin } = editor;
    hook.tapPromise(plugin.slug, async (earlier, userId) => {
      const tools = editor.hooks?.has('editor.tools')
        ? await editor.call('editor.tools', { userId }).catch(() => [])
        : (plugin.manifest.editor_tools ?? []);
      return [...earlier, ...tools.map((tool) => ({ plugin, tool }))];
    });
  }
  return hook;
}

function captchaHooks(provider: Supervisor): Hooks['captcha'] {
  const { slug } = provider.plugin;
  const create: Proxy<'captcha.create'> = new AsyncSeriesBailHook(['nothing']);
  const verify: Proxy<'captcha.verify'> = new AsyncSeriesBailHook(['attempt']);
  create.tapPromise(slug, () => provider.call('captcha.create', null));
  verify.tapPromise(slug, (attempt) => provider.call('captcha.verify', attempt));
  return { provider: slug, create, verify };
}

/**
 * tapable cannot remove a tap, so every change builds a new set. Each tap is a proxy to a process.
 * Plugins are tapped in the order given.
 */
export function buildHooks(running: Supervisor[]): Hooks {
  const [captcha] = ofType(running, 'captcha');
  return {
    ...renderHooks(running),
    ...loginHooks(running),
    search: searchHook(running),
    editorTools: editorHook(running),
    captcha: captcha && captchaHooks(captcha),
  };
}
