import type { Host } from '@askloom/sdk/server';
import type { Settings } from './settings';

export type ChatHost = Host<{ settings: Settings }>;

export type Workspace = Settings['workspaces'][number];

/** Plain text, which each service's format keeps from becoming markup. */
export interface Span {
  text: string;
  url?: string;
  isBold?: boolean;
}

export type Line = Span[];

/** A reply, in no service's format. */
export type Paragraph = Line[];

/** What to paste into each service. */
export type Addresses = Record<Workspace['service'], string>;
