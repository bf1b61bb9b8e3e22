import { CONTENT_CALLS, type Envelope } from '@askloom/sdk/contract';
import type { Api, Caller } from '../kernel/http';
import { readsRestricted } from './plugin-folder';
import type { PluginHost } from './plugin-host';

/** For a call that no request stands behind. */
export const NO_CALLER: Caller = { token: '', language: '', ip: '', forPage: false };

const NEEDS_AN_ACCOUNT =
  'host.content.call only reads what a visitor could. Use host.bot.call, which needs the permission "bot" in plugin.json';

export function ensureIsContentCall(name: string): void {
  if (!Object.hasOwn(CONTENT_CALLS, name)) throw new Error(`"${name}" is not among the calls that plugins can make`);
}

export function provideContentCalls(host: PluginHost, api: Api): void {
  const invoke = (name: string, caller: Caller, input?: object): Promise<Envelope> => {
    ensureIsContentCall(name);
    return api.invoke(name, caller, input);
  };

  host.services.provide('content.call', async ({ name, input, spaceIds }, { plugin }) => {
    const forPlugin = { readsRestricted: readsRestricted(plugin), spaceIds };
    const envelope = await invoke(name, { ...NO_CALLER, forPlugin }, input);
    return envelope.code === 401 ? { ...envelope, msg: NEEDS_AN_ACCOUNT } : envelope;
  });
  host.services.provide('caller.call', ({ name, input, handle }) => {
    const caller = host.callers.get(handle);
    if (!caller) throw new Error('The request that this call was made for has been answered');
    return invoke(name, caller, input);
  });
}
