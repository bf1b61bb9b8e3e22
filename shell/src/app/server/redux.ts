// Takes the place of `runtime/redux.ts` in the server's build. One render changes nothing and hears of no change, so
// there is no store: a query's hook looks its result up, and every other hook returns a constant.
import { buildCreateApi, type Module } from '@reduxjs/toolkit/query';
import { useContext } from 'react';
import { session, type SessionState } from '../../runtime/session';
import { type Endpoint, ReadsContext, type Result } from './reads';

const IDLE: Result = { isLoading: false, isFetching: false };

function cannot(): never {
  throw new Error('Nothing can be sent or dispatched while the server renders');
}

const TRIGGER = [cannot, IDLE];

function hooksOf(endpoint: Endpoint): Record<string, unknown> {
  const useQuery = (input: unknown, options?: { skip?: boolean }): Result => {
    const reads = useContext(ReadsContext);
    return options?.skip ? IDLE : reads.resultOf(endpoint, input);
  };
  return { useQuery, useQueryState: () => IDLE, useQuerySubscription: () => IDLE };
}

const lookUps: Module<never> = {
  name: Symbol('lookUps') as never,
  init: (api) => ({
    injectEndpoint(name, definition) {
      const endpoint = { ...definition, name } as unknown as Endpoint;
      const hooks = hooksOf(endpoint);
      const title = name.charAt(0).toUpperCase() + name.slice(1);
      Object.assign(((api as { endpoints: object }).endpoints ??= {}), { [name]: { ...endpoint, ...hooks } });
      Object.assign(api, {
        [`use${title}Query`]: hooks.useQuery,
        [`useLazy${title}Query`]: () => TRIGGER,
        [`use${title}Mutation`]: () => TRIGGER,
      });
    },
  }),
};

export const createApi = buildCreateApi(lookUps);

const STATE = { session: session.getInitialState() };

const typed = <Hook extends object>(hook: Hook): Hook => Object.assign(hook, { withTypes: () => hook });

export const useDispatch = typed(() => cannot);

export const useSelector = typed(<Value>(select: (state: { session: SessionState }) => Value) => select(STATE));
