import { createContext, useContext, useEffect } from 'react';
import type { Guard } from './guards';
import type { PageAddress } from './page-loader';

/** Where the app is. In a browser this follows the router. On the server there is none, and it never changes. */
export interface Route {
  /** Without the base path. */
  path: string;
  search: string;
  params: PageAddress['params'];
  guard?: Guard;
  /** Differs with each navigation, even to the same address. */
  visit?: string;
  /** The next page is being read. */
  isLeaving?: boolean;
  /** Resolves on arrival. */
  navigate: (to: string, options?: { replace?: boolean }) => void | Promise<void>;
}

export const RouteContext = createContext<Route>(undefined as never);

export const useRoute = (): Route => useContext(RouteContext);

export const useParams = (): Route['params'] => useRoute().params;

export function Redirect({ to }: { to: string }): null {
  const { navigate } = useRoute();
  useEffect(() => void navigate(to, { replace: true }), [navigate, to]);
  return null;
}
