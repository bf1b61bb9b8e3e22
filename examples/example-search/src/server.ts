import { definePlugin, refuse } from '@askloom/sdk/server';
import { continueFill, followEvents, isFilled, startFill } from './indexing';
import { indexExists } from './meilisearch';
import { findPosts } from './query';
import type { SearchHost, Types } from './types';

async function testConnection(host: SearchHost): Promise<object> {
  try {
    const ready = (await indexExists(host)) && (await isFilled(host));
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
