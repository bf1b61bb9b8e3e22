import { api } from './api';
import { siteApi } from './site-api';
import { STAYS_OUT_KEY } from './login-apps';
import { HOLDER_KEY, session, TOKEN_KEY } from './session';
import type { Storage } from './storage';
import type { Thunk } from './store';

const holderOf = (token: string, user: { id: string }): string => user.id + token.slice(-8);

/** At each use, so that it lapses a week after the last, as on the server. */
function remember(storage: Storage, token: string, user: { id: string }): void {
  storage.write(TOKEN_KEY, token);
  storage.write(HOLDER_KEY, holderOf(token, user));
}

/** Asks who holds the token. One that has died is forgotten; one that could not be checked is kept. */
export function refreshUser(): Thunk<Promise<void>> {
  return async (dispatch, getState, { storage }) => {
    const { token } = getState().session;
    if (!token) return;
    // A read that is under way may be for another token, and would be joined rather than repeated.
    await dispatch(siteApi.util.getRunningQueryThunk('currentUser', undefined));
    const { data: user, isError } = await dispatch(
      siteApi.endpoints.currentUser.initiate(undefined, { forceRefetch: true, subscribe: false }),
    );

    if (isError || getState().session.token !== token) return;
    if (user) remember(storage, token, user);
    else {
      await dispatch(switchToken(''));
      if (getState().session.ready) dispatch(session.actions.ended());
    }
  };
}

/** Logs in, or with an empty token out, and reads again whatever depends on the viewer. */
export function switchToken(token: string): Thunk<Promise<void>> {
  return async (dispatch, _getState, { storage, forgetPage }) => {
    forgetPage?.();
    dispatch(session.actions.tokenChanged(token));
    if (token) {
      storage.write(STAYS_OUT_KEY, undefined);
      await dispatch(refreshUser());
    } else {
      storage.write(TOKEN_KEY, undefined);
      dispatch(siteApi.util.upsertQueryEntries([{ endpointName: 'currentUser', arg: undefined, value: null }]));
    }
    dispatch(api.util.invalidateTags(['Viewer']));
  };
}

/** The token that a new one replaces is ended, since logging out could no longer reach it. */
export function logInWith(token: string): Thunk<Promise<void>> {
  return async (dispatch, getState, { transport, i18n }) => {
    const earlier = getState().session.token;
    await dispatch(switchToken(token));
    if (!earlier || earlier === token) return;
    await transport('GET user/logout', undefined, { token: earlier, language: i18n.language });
    // That has removed the `visit` cookie, and reading the member sets it again.
    await dispatch(refreshUser());
  };
}

/** Runs once, after hydration. The cookie has said whom the page is for, but the token says who is there. */
export function restoreSession(): Thunk<Promise<void>> {
  return async (dispatch, getState, { storage, transport, i18n }) => {
    const token = storage.read<string>(TOKEN_KEY) ?? '';
    const shown = siteApi.endpoints.currentUser.select()(getState()).data;
    if (shown && token && storage.read(HOLDER_KEY) === holderOf(token, shown)) remember(storage, token, shown);
    else if (shown || token) await dispatch(switchToken(token));
    if (shown && !getState().session.token)
      await transport('DELETE user/visit', undefined, { token: '', language: i18n.language });
    dispatch(session.actions.settled());
  };
}
