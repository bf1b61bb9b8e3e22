import { createSlice, type PayloadAction } from '@reduxjs/toolkit';

export interface SessionState {
  token: string;
  /** False on the server, and in the browser until it is known who is there. */
  ready: boolean;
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
    settled(state) {
      state.ready = true;
    },
  },
});
