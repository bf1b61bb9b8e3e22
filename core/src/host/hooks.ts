import {
  type CommandDefinition,
  type EditorTool,
  type GuardPolicy,
  type HookInputs,
  type HookName,
  type HookResult,
  type RefusalReply,
  REPLY_KIND,
  searchesByMeaning,
} from '@askloom/sdk/contract';
import type { Identity, PluginType, RoleDefinition, Submission, Verdict } from '@askloom/sdk/contract';
import { AsyncSeriesBailHook, AsyncSeriesWaterfallHook } from 'tapable';
import { Refusal } from '../kernel/errors';
import { digest } from '../kernel/secrets';
import { type GuardHooks, guardHooks } from './guards';
import { type PluginFolder, readsRestricted, saidBy } from './plugin-folder';
import { PluginFailure, type Supervisor } from './process/supervisor';

type AuthenticateHook = AsyncSeriesBailHook<[Record<string, string>], Identity | undefined>;

/** Each tap passes on what it got if its plugin fails, and says so in `incomplete`. */
type RewriteHook = AsyncSeriesWaterfallHook<[{ text: string; incomplete: boolean }]>;

/** A hook with exactly one tap, so it gives a result or fails. */
interface Proxy<Name extends HookName> {
  promise(input: HookInputs[Name]): Promise<HookResult<Name>>;
}

export type PluginCommand = CommandDefinition & { name: string; plugin: PluginFolder };

export type PluginRole = RoleDefinition & { name: string; plugin: PluginFolder };

/** A search plugin, with the hooks that it has. One that has never started has none. */
export interface Searcher {
  plugin: PluginFolder;
  /** Otherwise its index has only the open spaces, and it must be sent nothing from any other. */
  readsRestricted: boolean;
  rank?: Proxy<'search.rank'>;
  query?: Proxy<'search.query'>;
  mark?: Proxy<'search.mark'>;
}

/** The points at which plugins take part. A hook without a tap gives undefined. */
export interface Hooks {
  prepare: RewriteHook;
  parse: AsyncSeriesBailHook<[string], string | undefined>;
  transform: RewriteHook;
  /** The classes that the sanitiser should let through for the render plugins. */
  renderClasses: string[];
  /** Changes whenever the same Markdown might render differently. Unknown while a render plugin has yet to start. */
  renderFingerprint?: string;
  /** The enabled search by words, and then the one on standby, which answers what the first cannot. */
  searchByWords: Searcher[];
  searchByMeaning: Searcher[];
  /** Of the given posts, those that a search by words says it lacks. */
  unindexed: AsyncSeriesWaterfallHook<[missing: number[], posts: { id: number; isRestricted: boolean }[]]>;
  /** Checks an address and a password with each connector whose method that is. */
  passwordLogin: AuthenticateHook;
  /** The other connectors, by slug. */
  credentialsLogin: Map<string, AuthenticateHook>;
  editorTools: AsyncSeriesWaterfallHook<[{ plugin: PluginFolder; tool: EditorTool }[], number]>;
  /** The first verdict on a new post that is not an approval, with the slug of whose it is. */
  review: AsyncSeriesBailHook<[Submission], (Verdict & { plugin: string }) | undefined>;
  /** With only the plugins that have that permission. */
  reviewRestricted: Hooks['review'];
  guards: GuardHooks;
  commands: PluginCommand[];
  roles: PluginRole[];
  /** The enabled storage plugin, if any, by its slug. */
  storage: Map<string, { put: Proxy<'storage.put'>; get: Proxy<'storage.get'> }>;
  /** Present whenever a captcha plugin is enabled, running or not, so that its failure refuses the action. */
  captcha?: { provider: string; create: Proxy<'captcha.create'>; verify: Proxy<'captcha.verify'> };
}

const ofType = (running: Supervisor[], type: PluginType): Supervisor[] =>
  running.filter(({ plugin }) => plugin.types.includes(type));

function rewriteHook(renderers: Supervisor[], name: 'render.prepare' | 'render.transform'): RewriteHook {
  const hook: RewriteHook = new AsyncSeriesWaterfallHook(['rendering']);
  for (const renderer of renderers.filter(({ hooks }) => hooks?.has(name))) {
    const needed = (name === 'render.transform' && renderer.plugin.manifest.transform_if) || '';
    hook.tapPromise(renderer.plugin.slug, (rendering) =>
      rendering.text.includes(needed)
        ? renderer.call(name, rendering.text).then(
            (text) => ({ ...rendering, text }),
            () => ({ ...rendering, incomplete: true }),
          )
        : Promise.resolve(rendering),
    );
  }
  return hook;
}

function renderHooks(
  running: Supervisor[],
): Pick<Hooks, 'prepare' | 'parse' | 'transform' | 'renderClasses' | 'renderFingerprint'> {
  // Posts are rendered for good without a plugin that has been given up on.
  const renderers = ofType(running, 'render').filter(({ quarantined }) => !quarantined);
  const parsers = renderers.filter(({ hooks }) => hooks?.has('render.parse')).slice(-1);
  const rewriters = renderers.filter(({ hooks }) => hooks?.has('render.prepare') || hooks?.has('render.transform'));

  const parse: Hooks['parse'] = new AsyncSeriesBailHook(['markdown']);
  for (const parser of parsers) parse.tapPromise(parser.plugin.slug, (text) => parser.call('render.parse', text));

  const renderClasses = renderers.flatMap(({ plugin }) => plugin.manifest.classes ?? []);
  const chain = [...parsers, ...rewriters].map(({ plugin, instance }) => [plugin.hash, instance.settings]);
  const awaited = renderers.some(({ plugin, hooks }) => plugin.serverFile && !hooks);
  return {
    prepare: rewriteHook(rewriters, 'render.prepare'),
    parse,
    transform: rewriteHook(rewriters, 'render.transform'),
    renderClasses,
    renderFingerprint: awaited ? undefined : digest(JSON.stringify([chain, renderClasses])).slice(0, 12),
  };
}

function searchHooks(running: Supervisor[]): Pick<Hooks, 'searchByWords' | 'searchByMeaning' | 'unindexed'> {
  const providers = ofType(running, 'search');
  const byMeaning = providers.filter(({ plugin }) => searchesByMeaning(plugin.manifest));
  const isStandby = ({ plugin }: Supervisor): number => Number(plugin.manifest.bundled?.standby === true);
  const byWords = providers.filter((one) => !byMeaning.includes(one)).sort((a, b) => isStandby(a) - isStandby(b));

  const searcherOf = (provider: Supervisor): Searcher => {
    const offered = <Name extends HookName>(name: Name): Proxy<Name> | undefined =>
      provider.hooks?.has(name) ? proxy(provider, name) : undefined;
    return {
      plugin: provider.plugin,
      readsRestricted: readsRestricted(provider.plugin),
      rank: offered('search.rank'),
      query: offered('search.query'),
      mark: offered('search.mark'),
    };
  };
  return {
    searchByWords: byWords.map(searcherOf),
    searchByMeaning: byMeaning.map(searcherOf),
    unindexed: unindexedHook(byWords),
  };
}

function unindexedHook(providers: Supervisor[]): Hooks['unindexed'] {
  const hook: Hooks['unindexed'] = new AsyncSeriesWaterfallHook(['missing', 'posts']);
  for (const provider of providers.filter(({ hooks }) => hooks?.has('search.missing'))) {
    hook.tapPromise(provider.plugin.slug, async (missing, posts) => {
      const ids = posts
        .filter(({ isRestricted }) => !isRestricted || readsRestricted(provider.plugin))
        .map(({ id }) => id);
      return ids.length > 0 ? [...new Set([...missing, ...(await provider.call('search.missing', ids))])] : missing;
    });
  }
  return hook;
}

/** Never a 401 or a 403, which clients take for news of a login that they already have. */
function loginRefusal(plugin: PluginFolder, { status, message, field }: RefusalReply): Refusal {
  const reason = status === 503 ? 'error.plugin.unavailable' : 'error.login.refused';
  return new Refusal(reason, { message: saidBy(plugin, message), field });
}

function loginHooks(running: Supervisor[]): Pick<Hooks, 'passwordLogin' | 'credentialsLogin'> {
  const passwordLogin: AuthenticateHook = new AsyncSeriesBailHook(['credentials']);
  const credentialsLogin = new Map<string, AuthenticateHook>();

  for (const connector of ofType(running, 'connector')) {
    const { slug, manifest } = connector.plugin;
    if (manifest.login_method === 'redirect') continue;
    const hook: AuthenticateHook =
      manifest.login_method === 'password' ? passwordLogin : new AsyncSeriesBailHook(['credentials']);
    if (hook !== passwordLogin) credentialsLogin.set(slug, hook);

    hook.tapPromise(slug, async (credentials) => {
      const identity = await connector.call('connector.authenticate', credentials);
      if (identity && REPLY_KIND in identity) throw loginRefusal(connector.plugin, identity);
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

/** The reason of a post that is held because its reviewer could not say. It is the key of a message. */
export const REVIEWER_FAILED = 'review.reviewer_failed';

function reviewHook(running: Supervisor[]): Hooks['review'] {
  const hook: Hooks['review'] = new AsyncSeriesBailHook(['submission']);
  for (const reviewer of ofType(running, 'reviewer')) {
    const { slug: plugin } = reviewer.plugin;
    hook.tapPromise(plugin, async (submission) => {
      const verdict = await reviewer
        .call('reviewer.review', submission)
        .catch((): Verdict => ({ status: 'need_review', reason: REVIEWER_FAILED }));
      return verdict.status === 'approved' ? undefined : { ...verdict, plugin };
    });
  }
  return hook;
}

function proxy<Name extends HookName>(provider: Supervisor, name: Name): Proxy<Name> {
  const hook = new AsyncSeriesBailHook<[unknown], unknown>(['input']);
  hook.tapPromise(provider.plugin.slug, (input) => provider.call(name, input as HookInputs[Name]));
  return hook;
}

/**
 * tapable cannot remove a tap, so every change builds a new set. Each tap is a proxy to a process.
 * Plugins are tapped in the order given.
 */
export function buildHooks(running: Supervisor[], guardPolicies = new Map<string, GuardPolicy>()): Hooks {
  const [captcha] = ofType(running, 'captcha');
  const trusted = running.filter(({ plugin }) => readsRestricted(plugin));
  return {
    ...renderHooks(running),
    ...loginHooks(running),
    ...searchHooks(running),
    editorTools: editorHook(running),
    review: reviewHook(running),
    reviewRestricted: reviewHook(trusted),
    guards: guardHooks(running, guardPolicies),
    commands: running.flatMap(({ plugin }) =>
      Object.entries(plugin.manifest.commands ?? {}).map(([name, command]) => ({ ...command, name, plugin })),
    ),
    roles: running.flatMap(({ plugin }) =>
      Object.entries(plugin.manifest.roles ?? {}).map(([name, role]) => ({ ...role, name, plugin })),
    ),
    storage: new Map(
      ofType(running, 'storage').map((one) => [
        one.plugin.slug,
        { put: proxy(one, 'storage.put'), get: proxy(one, 'storage.get') },
      ]),
    ),
    captcha: captcha && {
      provider: captcha.plugin.slug,
      create: proxy(captcha, 'captcha.create'),
      verify: proxy(captcha, 'captcha.verify'),
    },
  };
}
