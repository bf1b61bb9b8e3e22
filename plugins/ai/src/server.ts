import { definePlugin } from '@askloom/sdk/server';
import { endpointOf } from './api/endpoint';
import { checkChat, checkEmbeddings, checkSettings } from './checks';
import type { AiHost, Types } from './host';
import { createIndex, indexStatus, noteChanges, restartIndexing, runIndexing } from './meaning/indexer';
import { queryVectors } from './meaning/query-vectors';
import { rankByMeaning, warmUp } from './meaning/rank';
import { forgetProblems, readProblems } from './problems';
import { exportCount, forgetCount, forgetEarlierDays, usedToday } from './summary/budget';
import { summarise } from './summary/summarise';
import type { Status } from './types';

async function tryAgain(host: AiHost): Promise<void> {
  queryVectors.wake();
  await forgetProblems(host);
  await restartIndexing(host);
}

async function statusOf(host: AiHost): Promise<Status> {
  const { settings } = host;
  return {
    index: await indexStatus(host),
    summaries: endpointOf(settings, 'chat') ? { used: await usedToday(host), budget: settings.site_budget } : null,
    problems: await readProblems(host),
  };
}

export default definePlugin<Types>({
  async start(host) {
    await createIndex(host);
    // It has had no events while it was disabled.
    await restartIndexing(host);
    await warmUp(host);
  },

  checkSettings,
  onSettings: tryAgain,
  onEvents: (events, host) =>
    noteChanges(
      host,
      events.flatMap((event) => ('postId' in event ? event.postId : [])),
    ),
  onJob: (_, host) => runIndexing(host),
  onSchedule: (name, host) => (name === 'tidy' ? forgetEarlierDays(host) : runIndexing(host)),

  search: { rank: async (request, host) => ({ ids: await rankByMeaning(request, host) }) },

  // A redacted post's vectors go with `post.changed`, or with the comparison at the next start.
  privacy: {
    exportMember: async ({ userId }, host) => ({ records: await exportCount(host, userId) }),
    eraseMember: ({ userId }, host) => forgetCount(host, userId),
    mergeMember: ({ userId }, host) => forgetCount(host, userId),
  },

  routes: {
    'POST summary': summarise,
    'GET status': (_, host) => statusOf(host),
    'POST retry': (_, host) => tryAgain(host),
    'POST check/embeddings': (_, host) => checkEmbeddings(host),
    'POST check/chat': (_, host) => checkChat(host),
  },
});
