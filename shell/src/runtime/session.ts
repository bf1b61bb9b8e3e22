import { createSlice, type PayloadAction } from '@reduxjs/toolkit';

export interface SessionState {
  token: string;
  /** False on the server, and in the browser until it is known who is there. */
  ready: boolean;
  /** The page on which a visitor tried something that needs a login. */
  loginAskedAt?: string;
  /** The server has ended the login that this tab had. */
  hasEnded?: boolean;
}

export const TOKEN_KEY = 'token';
/** Says whose the token is, and so whether a page was rendered for its holder. */
export const HOLDER_KEY = 'holder';
/** The page to go to after a login. */
export const RETURN_KEY = 'return-to';

const initialState: SessionState = { token: '', ready: false };

export const session = createSlice({
  name: 'session',
  initialState,
  reducers: {
    tokenChanged(state, { payload }: PayloadAction<string>) {
      state.token = payload;
      state.hasEnded = false;
    },
    ended(state) {
      state.hasEnded = true;
    },
    loginAsked(state, { payload }: PayloadAction<string | undefined>) {
      state.loginAskedAt = payload;
    },
    settled(state) {
      state.ready = true;
    },
  },
});
