import { createSlice, type PayloadAction } from '@reduxjs/toolkit';

export interface SessionState {
  token: string;
  /** False on the server, and in the browser until it is known who is there. */
  ready: boolean;
  /** The page on which a visitor tried something that needs a login. */
  loginAskedAt?: string;
}

export const TOKEN_KEY = 'token';

const initialState: SessionState = { token: '', ready: false };

export const session = createSlice({
  name: 'session',
  initialState,
  reducers: {
    tokenChanged(state, { payload }: PayloadAction<string>) {
      state.token = payload;
    },
    loginAsked(state, { payload }: PayloadAction<string | undefined>) {
      state.loginAskedAt = payload;
    },
    settled(state) {
      state.ready = true;
    },
  },
});
