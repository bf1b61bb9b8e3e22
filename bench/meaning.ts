// The `ai` plugin's memory and time with a large index. The vectors are made up and go straight into its tables,
// so this says nothing of what it finds.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { eventually, startSite, type TestSite } from '@askloom/sdk/testing';
import { raw, sql } from '../core/src/kernel/database';
import { cpuMsOf, familyOf, peakMemoryMbOf } from './processes';
import { databaseOf } from './site';

const STEP = 2000;
const SEARCHES = 50;

/** An expression for the bytes of post `n`'s passages, of which every second post has two. */
const BYTES = {
  sqlite: (length: number) => `randomblob(${length} * (1 + n % 2))`,
  postgres: (length: number) =>
    `substring(decode('${randomBytes(2 * length + STEP).toString('hex')}', 'hex'), 1 + n % ${STEP}, ${length} * (1 + n % 2))`,
};

async function fillIndex(site: TestSite, posts: number, dimensions: number): Promise<void> {
  const db = await databaseOf(site);
  const bytes = BYTES[site.database.url ? 'postgres' : 'sqlite'];
  const [generation] = await db.query<{ name: string }>(sql`SELECT generation AS name FROM plugin_ai_posts LIMIT 1`);
  // After the ids of the posts that a new site has.
  for (let first = 100; first < posts; first += STEP) {
    const numbers = `WITH RECURSIVE c(n) AS (SELECT ${first} UNION ALL SELECT n + 1 FROM c WHERE n < ${first + STEP - 1})`;
    await db.write(async (tx) => {
      await tx.query(
        raw(`${numbers} INSERT INTO plugin_ai_posts
          SELECT n, n, 1, CASE WHEN n % 5 < 2 THEN 1 ELSE 0 END, 'embedded', '${generation?.name}', '', ${bytes(128)} FROM c`),
      );
      await tx.query(
        raw(`${numbers} INSERT INTO plugin_ai_vectors SELECT n, '${generation?.name}', ${bytes(dimensions)} FROM c`),
      );
    });
  }
  await db.close();
}

async function medianSearchMs({ visitor }: TestSite): Promise<number> {
  const times: number[] = [];
  for (let count = 0; count < SEARCHES; count += 1) {
    const startedAt = performance.now();
    await visitor.call('GET search', { q: randomBytes(6).toString('hex') });
    times.push(performance.now() - startedAt);
  }
  return Math.round(times.sort((a, b) => a - b)[SEARCHES / 2] ?? 0);
}

async function measure(posts: number, dimensions: number): Promise<object> {
  const vectors = new Map<string, number[]>();
  const embeddingOf = (text: string): number[] =>
    vectors.get(text) ?? vectors.set(text, [...new Int8Array(randomBytes(dimensions))]).get(text) ?? [];
  const server = createServer((request, response) => {
    void (json(request) as Promise<{ input: string[] }>).then(({ input }) =>
      response.end(JSON.stringify({ data: input.map((text) => ({ embedding: embeddingOf(text) })) })),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = await startSite();
  try {
    const named = { plugin_slug_name: 'ai' };
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await site.admin.call('PUT admin/plugin/config', {
      ...named,
      config_fields: { embedding_url: url, embedding_model: 'made-up' },
    });
    const wordsMs = await medianSearchMs(site);
    const others = familyOf(site.pid ?? 0);
    await site.admin.call('PUT admin/plugin/status', { ...named, enabled: true });
    await eventually(async () => {
      const status = JSON.stringify((await site.admin.attemptRoute('ai', 'GET status')).data);
      if (!status.includes('"isSweeping":false,"waiting":0')) throw new Error('Not yet indexed');
    });
    const plugin = familyOf(site.pid ?? 0).filter((pid) => !others.includes(pid));
    await fillIndex(site, posts, dimensions);

    // The first search has it load the signatures.
    const before = cpuMsOf(plugin);
    await site.visitor.call('GET search', { q: 'first' });
    for (let last = -1; last !== cpuMsOf(plugin); await delay(1000)) last = cpuMsOf(plugin);
    const loaded = cpuMsOf(plugin);
    const searchMs = await medianSearchMs(site);
    return {
      dimensions,
      'load, CPU ms': loaded - before,
      'search by words, ms': wordsMs,
      'with meaning, ms': searchMs,
      "plugin's CPU a search, ms": Math.round((cpuMsOf(plugin) - loaded) / SEARCHES),
      "plugin's peak, MB": Math.round(peakMemoryMbOf(plugin[0] ?? 0)),
    };
  } finally {
    server.close();
    await site.dispose();
  }
}

export async function benchMeaning(posts: number, dimensions: number[]): Promise<void> {
  const rows = [];
  for (const count of dimensions) rows.push(await measure(posts, count));
  console.table(rows);
}
