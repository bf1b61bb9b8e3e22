import {
  GUARD_ACTIONS,
  GUARD_CHANGES,
  type GuardAction,
  type GuardCall,
  type GuardPolicy,
  type GuardRequests,
  type HookResult,
  type PluginText,
  REPLY_KIND,
} from '@askloom/sdk/contract';
import { AsyncSeriesWaterfallHook } from 'tapable';
import { Refusal } from '../kernel/errors';
import { storable } from '../kernel/http';
import { violationOf } from '../kernel/validation';
import { currentVia } from '../kernel/via';
import { type PluginFolder, readsRestricted, saidBy } from './plugin-folder';
import { PluginFailure, type Supervisor } from './process/supervisor';

type Values<Action extends GuardAction> = GuardRequests[Action]['values'];

interface GuardOptions<Action extends GuardAction> {
  /** Only plugins with that permission are asked. */
  isRestricted?: boolean;
  /** The field of the HTTP request that each value came from. `fields` stands for all of the plugins' fields. */
  wireNames?: Record<string, string>;
  /** Says what is wrong with a plugin's changes, beyond their shape. */
  defectOf?: (changes: Partial<Values<Action>>, plugin: PluginFolder) => string | undefined;
}

export interface GuardOutcome<Action extends GuardAction> {
  values: Values<Action>;
  /** The first plugin that wants staff to decide. */
  held?: { plugin: PluginFolder; reason: PluginText };
}

type Asked = GuardCall & GuardOptions<GuardAction> & Pick<GuardOutcome<GuardAction>, 'held'>;

export type GuardHooks = Record<GuardAction, AsyncSeriesWaterfallHook<[Asked]>>;

function wireNameOf({ wireNames = {} }: Asked, field = ''): string | undefined {
  const [name = '', ...inner] = field.split('.');
  return Object.hasOwn(wireNames, name) ? [wireNames[name], ...inner].join('.') : undefined;
}

function defectIn(asked: Asked, plugin: PluginFolder, reply: HookResult<'guard'>): string | undefined {
  if (reply?.[REPLY_KIND] !== 'change') return undefined;
  return violationOf(GUARD_CHANGES[asked.action], reply.changes) ?? asked.defectOf?.(reply.changes, plugin);
}

function withChanges(asked: Asked, given: object): Asked {
  const changes = JSON.parse(JSON.stringify(given), (_key, value: unknown) =>
    typeof value === 'string' ? storable(value) : value,
  ) as { fields?: object };
  const { values } = asked.request;
  const fields = 'fields' in values && { fields: { ...values.fields, ...changes.fields } };
  return { ...asked, request: { ...asked.request, values: { ...values, ...changes, ...fields } } } as Asked;
}

function afterReply(asked: Asked, plugin: PluginFolder, reply: HookResult<'guard'>): Asked {
  switch (reply?.[REPLY_KIND]) {
    case undefined:
      return asked;
    case 'change':
      return withChanges(asked, reply.changes);
    case 'hold':
      if ('canHold' in asked.request && asked.request.canHold)
        return { held: { plugin, reason: reply.reason }, ...asked };
      throw new Refusal('error.plugin.refused', {
        message: { key: 'error.plugin.cannot_hold', values: { plugin: saidBy(plugin, plugin.manifest.name) } },
      });
    case 'refusal':
      // Always a 400, since clients take a 401 for the end of their login, and a 404 for that of the post.
      throw new Refusal('error.plugin.refused', {
        message: saidBy(plugin, reply.message),
        field: wireNameOf(asked, reply.field),
      });
  }
}

async function ask(guard: Supervisor, policy: GuardPolicy, asked: Asked): Promise<Asked> {
  const { plugin } = guard;
  if ((asked.isRestricted && !readsRestricted(plugin)) || currentVia()?.includes(plugin.slug)) return asked;
  const { action, request } = asked;
  let reply: HookResult<'guard'> = null;
  try {
    reply = await guard.call('guard', { action, request } as GuardCall, {
      label: `guard ${action}`,
      deadlineMs: policy.deadline_ms,
      defectOf: (result) => defectIn(asked, plugin, result),
    });
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
    if (policy.on_failure === 'refuse')
      throw new Refusal('error.plugin.guard_failed', { values: { plugin: saidBy(plugin, plugin.manifest.name) } });
  }
  return afterReply(asked, plugin, reply);
}

/** A plugin is tapped while it is down too, so that its policy decides. */
export function guardHooks(running: Supervisor[], policies: Map<string, GuardPolicy>): GuardHooks {
  const hookFor = (action: GuardAction): GuardHooks[GuardAction] => {
    const hook = new AsyncSeriesWaterfallHook<[Asked]>(['asked']);
    for (const guard of running.filter(({ plugin }) => plugin.manifest.guards?.includes(action))) {
      const { slug } = guard.plugin;
      hook.tapPromise(slug, (asked) => ask(guard, policies.get(slug) as GuardPolicy, asked));
    }
    return hook;
  };
  return Object.fromEntries(GUARD_ACTIONS.map((action) => [action, hookFor(action)])) as GuardHooks;
}

/** Asks each guard in turn, with the changes of those before it. A refusal is thrown. Never call it in a transaction. */
export async function askGuards<Action extends GuardAction>(
  { guards }: { guards: GuardHooks },
  action: Action,
  request: GuardRequests[Action],
  options: GuardOptions<Action> = {},
): Promise<GuardOutcome<Action>> {
  const outcome = await guards[action].promise({ action, request, ...options } as Asked);
  return { values: outcome.request.values, held: outcome.held };
}
