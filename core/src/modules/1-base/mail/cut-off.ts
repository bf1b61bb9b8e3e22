// Mail waits minutes for a slow server, which a site that is stopping cannot.
import { SECOND } from '../../../kernel/clock';
import type { Site } from '../site';

/** Enough for a mail that is on its way, which might otherwise arrive twice. */
const GRACE_MS = 3 * SECOND;

const signals = new WeakMap<Site, AbortSignal>();

export function cutOffMailOnStop(site: Site): void {
  const cutOff = new AbortController();
  signals.set(site, cutOff.signal);
  site.stopping.tap('mail', () => void setTimeout(() => cutOff.abort(), GRACE_MS).unref());
}

export const cutOffOf = (site: Site): AbortSignal | undefined => signals.get(site);
