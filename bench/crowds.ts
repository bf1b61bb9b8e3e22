import { setTimeout as delay } from 'node:timers/promises';
import { prepareSite } from './site';
import { printStrain, printStrainHeading } from './strain';

const SECONDS = 5;

/** Has many visitors ask for pages at once, beside a member who reads and writes. */
export async function benchCrowds(): Promise<void> {
  const { site, member, questions, long } = await prepareSite(2000);
  const scene = { site, member, questionId: questions[0]?.id ?? '' };
  let serial = 0;
  const uncached = (): string => `${site.url}/questions/${long}?n=${(serial += 1)}`;

  const crowd = async (size: number, address: () => string, patienceMs = 60_000): Promise<string> => {
    const endings = new Map<number | string, number>();
    const endsAt = performance.now() + SECONDS * 1000;
    const visit = async (): Promise<void> => {
      while (performance.now() < endsAt) {
        const ending = await fetch(address(), { signal: AbortSignal.timeout(patienceMs) })
          .then(async (reply) => (await reply.arrayBuffer(), reply.status))
          .catch(() => 'hung up');
        endings.set(ending, (endings.get(ending) ?? 0) + 1);
        if (ending === 503) await delay(1000);
      }
    };
    await Promise.all(Array.from({ length: size }, visit));
    return [...endings].map(([ending, count]) => `${count} × ${ending}`).join(', ');
  };

  try {
    await crowd(2, uncached);
    printStrainHeading();
    await printStrain(scene, '50 who ask for uncached pages and hang up', async () => {
      const endings = await crowd(50, uncached, 200);
      const startedAt = performance.now();
      await (await fetch(uncached())).arrayBuffer();
      return `${endings}; the next visitor waited ${((performance.now() - startedAt) / 1000).toFixed(2)} s`;
    });
    await printStrain(scene, '300 who ask for uncached pages and wait', () => crowd(300, uncached));
    const address = uncached();
    await printStrain(scene, '50 on one page, which the writes keep invalidating', () => crowd(50, () => address));
  } finally {
    await site.dispose();
  }
}
