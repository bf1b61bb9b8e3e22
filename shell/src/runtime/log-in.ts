import { api } from './api';
import { siteApi } from './site-api';
import { STAYS_OUT_KEY } from './login-apps';
import { session, TOKEN_KEY } from './session';
import type { Thunk } from './store';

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
    // Written again, so that it lapses a week after its last use, as on the server.
    if (user) storage.write(TOKEN_KEY, token);
    else {
      await dispatch(switchToken(''));
      if (getState().session.ready) dispatch(session.actions.ended());
    }
  };
}

/** Logs in, or with an empty token out, and reads again whatever depends on the viewer. */
export function switchToken(token: string): Thunk<Promise<void>> {
  return async (dispatch, getState, { storage }) => {
    dispatch(session.actions.tokenChanged(token));
    if (token) {
      storage.write(STAYS_OUT_KEY, undefined);
      await dispatch(refreshUser());
    } else {
      storage.write(TOKEN_KEY, undefined);
      dispatch(siteApi.util.upsertQueryEntries([{ endpointName: 'currentUser', arg: undefined, value: null }]));
    }
    // A private site tells a visitor less about itself.
    const isPrivate = siteApi.endpoints.siteInfo.select()(getState()).data?.login.login_required;
    dispatch(api.util.invalidateTags(isPrivate ? ['Viewer', 'Site'] : ['Viewer']));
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

/** Runs once, after the page has been hydrated as a visitor sees it. */
export function restoreSession(): Thunk<Promise<void>> {
  return async (dispatch, _getState, { storage }) => {
    const token = storage.read<string>(TOKEN_KEY);
    if (token) await dispatch(switchToken(token));
    dispatch(session.actions.settled());
  };
}
