import type { SiteInfo } from '@askloom/sdk/contract';

export interface PageAddress {
  params: Record<string, string | undefined>;
  query: URLSearchParams;
}

/** Reads afresh what the endpoint's hook will ask for. */
export type Load = <Input, Data>(
  endpoint: { name: string; Types: { QueryArg: Input; ResultType: Data } },
  input: NoInfer<Input>,
) => Promise<{ data?: Data; error?: unknown }>;

/** What a loader returns when the page has another address. The path leaves out the base path. */
export class Moved {
  constructor(
    readonly path: string,
    readonly status = 302,
  ) {}
}

/** Reads what a page shows before it is shown, on the server and in the browser alike. */
export type PageLoader = (load: Load, address: PageAddress, info: SiteInfo) => Promise<unknown>;
