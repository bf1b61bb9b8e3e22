import { type OldSite, oldSites } from '../../modules/7-web/old-addresses';
import { singleStep, type Step } from './source';

/** Comes before a source's old addresses, which belong to its row. */
export function oldSiteStep(source: string, { urls, rules }: OldSite): Step {
  return singleStep('old site', (tx) =>
    tx.insertIfNew(oldSites, { source, urls: JSON.stringify(urls), rules: JSON.stringify(rules) }),
  );
}
