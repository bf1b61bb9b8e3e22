import { configureStore, type Store, type ThunkAction, type ThunkDispatch, type UnknownAction } from '@reduxjs/toolkit';
import { api, type Services } from './api';
import { useDispatch, useSelector } from './redux';
import { session, type SessionState } from './session';
import type { Storage } from './storage';

export interface State {
  session: SessionState;
  api: ReturnType<typeof api.reducer>;
}

export interface AppServices extends Services {
  storage: Storage;
  /** Drops the replies that came with the page, which were for whoever the server took to be there. */
  forgetPage?: () => void;
}

export type Dispatch = ThunkDispatch<State, AppServices, UnknownAction>;

export type Thunk<Result = void> = ThunkAction<Result, State, AppServices, UnknownAction>;

export type AppStore = Store<State> & { dispatch: Dispatch };

export function createStore(services: AppServices): AppStore {
  return configureStore({
    reducer: { session: session.reducer, api: api.reducer },
    middleware: (defaults) => defaults({ thunk: { extraArgument: services } }).concat(api.middleware),
  });
}

export const useAppDispatch = useDispatch.withTypes<Dispatch>();

export const useAppSelector = useSelector.withTypes<State>();
