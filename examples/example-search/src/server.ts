import { setTimeout as delay } from 'node:timers/promises';
import { definePlugin, refuse } from '@askloom/sdk/server';
import { continueFill, followEvents, isFilled, startFill } from './indexing';
import { indexExists } from './meilisearch';
import { findPosts } from './query';
import type { SearchHost, Types } from './types';

/** The site gives up on a route before `host.fetch` gives up on a silent server, and the reason would be lost. */
const TEST_SECONDS = 6;

async function failAfter(seconds: number): Promise<never> {
  await delay(seconds * 1000, undefined, { ref: false });
  throw new Error(`There was no reply within ${seconds} s`);
}

async function testConnection(host: SearchHost): Promise<object> {
  try {
    const ready = (await Promise.race([indexExists(host), failAfter(TEST_SECONDS)])) && (await isFilled(host));
    return { message: `Connected. The index ${ready ? 'is ready' : 'has not been filled yet'}.` };
  } catch (error) {
    return refuse(400, (error as Error).message);
  }
}

export default definePlugin<Types>({
  // A disabled plugin gets no events and cannot tell what it missed, so every start goes over all posts.
  start: startFill,
  onSettings: startFill,
  onJob: continueFill,
  onEvents: followEvents,
  search: { query: findPosts },
  routes: { 'POST test': (_request, host) => testConnection(host) },
});
