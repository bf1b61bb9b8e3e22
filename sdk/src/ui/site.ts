import { createContext } from 'react';
import type { CallName, CurrentUser, Input, Reply, SiteInfo } from '../contract';
import { useProvided } from './environment';
import type { CallOptions } from './failure';

/** Resolves with the reply's `data`, or rejects with a `Failure`. */
export type MakeCall = <Name extends CallName>(
  name: Name,
  input: Input<Name>,
  options?: CallOptions,
) => Promise<Reply<Name>>;

export interface SiteAccess {
  info: SiteInfo;
  user: CurrentUser | null;
  call: MakeCall;
  logIn: (login: { access_token: string }) => Promise<void>;
  refresh: () => void;
}

export const SiteContext = createContext<SiteAccess | undefined>(undefined);

/** The site's public settings. */
export function useSiteInfo(): SiteInfo {
  return useProvided(SiteContext).info;
}

/** Null for a visitor. */
export function useUser(): CurrentUser | null {
  return useProvided(SiteContext).user;
}

/** Calls the site's API as the current user. The shell reacts to failures as it does to those of its own calls. */
export function useCall(): MakeCall {
  return useProvided(SiteContext).call;
}

/** Takes the reply of any call that logs someone in. The shell then moves on to where they were going. */
export function useLogIn(): SiteAccess['logIn'] {
  return useProvided(SiteContext).logIn;
}
