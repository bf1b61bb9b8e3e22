import type { AppStore } from './store';

export interface PageAddress {
  params: Record<string, string | undefined>;
  query: URLSearchParams;
}

/** Reads what a page shows before it is shown, on the server and in the browser alike. It may return a redirect. */
export type PageLoader = (store: AppStore, address: PageAddress) => Promise<unknown>;
