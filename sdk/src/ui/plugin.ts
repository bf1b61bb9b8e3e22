import { createContext, useCallback, useEffect, useState } from 'react';
import type { Remote } from '../contract';
import { useProvided } from './environment';
import type { CallOptions, Failure } from './failure';
import { SiteContext, useCall, useUser } from './site';

/** Set around a plugin's components. */
export const PluginContext = createContext<Pick<Remote, 'slug_name' | 'settings'> | undefined>(undefined);

/** The plugin's site settings that are marked `x-public`. */
export function usePublicSettings<Settings>(): Partial<Settings> {
  return useProvided(PluginContext).settings as Partial<Settings>;
}

/** Calls one of the plugin's own routes, such as `POST notes` or `PATCH notes/42`. It rejects with a `Failure`. */
export type CallRoute = <Data = unknown>(route: string, input?: object, options?: CallOptions) => Promise<Data>;

export function useRouteCall(): CallRoute {
  const { slug_name: slug } = useProvided(PluginContext);
  const call = useCall() as CallRoute;
  return useCallback(
    (route, input, options) => call(route.replace(' ', ` plugins/${slug}/`), input, options),
    [call, slug],
  );
}

/** Of each `useRouteData` that is on show. */
const reloads = new Set<() => void>();

/** Gives a function that has the page read its data again, and every plugin its routes. Call it after a write. */
export function useRefresh(): () => void {
  const { refresh } = useProvided(SiteContext);
  return useCallback(() => {
    refresh();
    for (const reload of reloads) reload();
  }, [refresh]);
}

export interface RouteData<Data> {
  /** Undefined until the first reply. It then stays while the route is read again. */
  data?: Data;
  failure?: Failure;
  reload: () => void;
}

/** Reads one of the plugin's own routes, and again when the input or the user changes, or at a refresh. */
export function useRouteData<Data>(route: string, input: object = {}): RouteData<Data> {
  const call = useRouteCall();
  const userId = useUser()?.id;
  const inputText = JSON.stringify(input);
  const [round, setRound] = useState(0);
  const [outcome, setOutcome] = useState<Omit<RouteData<Data>, 'reload'>>({});

  useEffect(() => {
    let isCurrent = true;
    call<Data>(route, JSON.parse(inputText) as object, { quiet: true }).then(
      (data) => isCurrent && setOutcome({ data }),
      (failure: Failure) => isCurrent && setOutcome((before) => ({ ...before, failure })),
    );
    return () => void (isCurrent = false);
  }, [call, route, inputText, userId, round]);

  const reload = useCallback(() => setRound((count) => count + 1), []);
  useEffect(() => {
    reloads.add(reload);
    return () => void reloads.delete(reload);
  }, [reload]);
  return { ...outcome, reload };
}
