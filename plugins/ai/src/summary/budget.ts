// Counts of summaries, by the site's calendar day. Keys start with the day, so the oldest come first.
import type { Collection } from '@askloom/sdk/server';
import type { AiHost } from '../host';

type Spending = { refund: () => Promise<unknown> } | { usedUp: 'member' | 'site' };

const countsOf = (host: AiHost): Collection<{ used: number }> => host.collection('budgets');

async function today(host: AiHost): Promise<string> {
  const { timeZone } = await host.site();
  // Swedish writes dates as ISO 8601 does.
  return new Date(host.now()).toLocaleDateString('sv-SE', { timeZone });
}

/** Each count is raised before it is judged, so of any number of clicks at once only those that fit get through. */
export async function spend(host: AiHost, userId: number): Promise<Spending> {
  const day = await today(host);
  const raised: string[] = [];
  const refund = (): Promise<unknown> => Promise.all(raised.map((key) => countsOf(host).increment(key, 'used', -1)));

  for (const [owner, key] of [
    ['member', `${day} ${userId}`],
    ['site', `${day} site`],
  ] as const) {
    const used = await countsOf(host).increment(key, 'used');
    raised.push(key);
    if (used <= host.settings[`${owner}_budget`]) continue;
    await refund();
    return { usedUp: owner };
  }
  return { refund };
}

export async function usedToday(host: AiHost): Promise<number> {
  return (await countsOf(host).get(`${await today(host)} site`))?.used ?? 0;
}

export async function exportCount(host: AiHost, userId: number): Promise<object[]> {
  const day = await today(host);
  const count = await countsOf(host).get(`${day} ${userId}`);
  return count ? [{ day, summaries: count.used }] : [];
}

export async function forgetCount(host: AiHost, userId: number): Promise<void> {
  await forgetEarlierDays(host);
  await countsOf(host).delete(`${await today(host)} ${userId}`);
}

export async function forgetEarlierDays(host: AiHost): Promise<void> {
  const day = await today(host);
  const oldest = await countsOf(host).find({ limit: 1000 });
  for (const { key } of oldest.filter((count) => count.key < day)) await countsOf(host).delete(key);
}
