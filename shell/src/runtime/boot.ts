import type { Alternate, Envelope } from '@askloom/sdk/contract';
import type { Environment } from '@askloom/sdk/ui';
import { createContext, useContext } from 'react';
import type { AppServices } from './store';

export const BOOT_ID = 'boot';
export const ROOT_ID = 'root';

export interface PageRead {
  endpoint: string;
  /** The hook's, where that is not the call's input. */
  argument?: unknown;
  call: string;
  input?: object;
  reply: Envelope;
}

/** What the server writes into a page, so that the browser can take over without asking again. */
export interface BootData {
  basePath: string;
  language: string;
  /** What was chosen in this browser or is asked for by it, where that is not the site's language. */
  browserLanguage?: string;
  siteUrl?: string;
  isMember: boolean;
  /** The page may hold plugins' views or fields. */
  hasPluginParts?: boolean;
  renderedAt: number;
  /** The page was opened with `?safe-mode`, which holds until the next document. */
  safeMode: boolean;
  /** The admin's own sidebar, if the rest of their code is in this document. */
  customSidebar?: string;
  reads: PageRead[];
}

/** What a page says about itself while it renders on the server. */
export interface PageFacts {
  title: string;
  status: number;
  description?: string;
  canonical?: string;
  /** As Open Graph names it. */
  type?: 'article' | 'profile';
  image?: string;
  /** What it is the page of, for the links that plugins add to its head. */
  subject?: [kind: Exclude<Alternate['on'], 'site'>, id: string];
  structuredData?: () => object;
  /** Search engines should leave it out. */
  unlisted?: boolean;
  /** Not everyone may read it, so it is for no search engine and no feed reader. */
  restricted?: boolean;
}

export interface Boot extends AppServices {
  basePath: string;
  browserLanguage?: string;
  renderedAt: number;
  safeMode: boolean;
  customSidebar?: string;
  /** Gives the store the handlers that need the screen. */
  connect: (handlers: Pick<AppServices, 'onFailure' | 'onWarning' | 'solveCaptcha' | 'finishLogin'>) => void;
  /** In the browser only. */
  latestQuery?: Environment['latestQuery'];
  /** On the server only. */
  describePage?: (facts: PageFacts) => void;
}

export const BootContext = createContext<Boot | undefined>(undefined);

export function useBoot(): Boot {
  const boot = useContext(BootContext);
  if (!boot) throw new Error('The app has not been set up');
  return boot;
}
