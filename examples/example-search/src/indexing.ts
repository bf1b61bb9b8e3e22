import type { Collection, SiteEvent } from '@askloom/sdk/server';
import { indexExists, putPosts, removeIndexedBefore, removePosts, setUpIndex } from './meilisearch';
import type { FillJob, SearchHost } from './types';

const BATCH = 200;

/** `latest` is the fill that was started last, and `finished` the last one that reached the end. */
const fillsOf = (host: SearchHost): Collection<FillJob> => host.collection('state');

const targetOf = ({ settings }: SearchHost): string => `${settings.url} ${settings.index}`;

/** Whether the index in the settings has been given all posts at least once. */
export async function isFilled(host: SearchHost): Promise<boolean> {
  return (await fillsOf(host).get('finished'))?.target === targetOf(host);
}

/** It only queues the work, and so succeeds while the server is down. */
export async function startFill(host: SearchHost): Promise<void> {
  if (!host.settings.url) return;
  const fill = { target: targetOf(host), startedAt: Date.now() };
  await fillsOf(host).put('latest', fill);
  await host.jobs.enqueue(fill);
}

export async function continueFill(job: FillJob, host: SearchHost): Promise<void> {
  const fills = fillsOf(host);
  // A fill ends here once another has taken its place.
  if ((await fills.get('latest'))?.startedAt !== job.startedAt || job.target !== targetOf(host)) return;

  if (job.after === undefined) {
    if (!(await indexExists(host))) await fills.delete('finished');
    await setUpIndex(host);
    return host.jobs.enqueue({ ...job, after: 0 });
  }

  // The server has lost the index, and with it the earlier batches.
  if (!(await indexExists(host))) return startFill(host);

  const posts = await host.content.listPosts(job.after, BATCH);
  const last = posts.at(-1);
  if (last) {
    await putPosts(host, posts, job.startedAt);
    return host.jobs.enqueue({ ...job, after: last.id });
  }

  // What neither this fill nor an event has written since it began is no longer on the site.
  await removeIndexedBefore(host, job.startedAt);
  await fills.put('finished', job);
}

/** Whatever the event, the index takes on the post's present state, so order and repeats do not matter. */
export async function followEvents(events: SiteEvent[], host: SearchHost): Promise<void> {
  if (!host.settings.url) return;
  // Writing to an index that the server has lost would make a new one, with these posts alone.
  if (!(await indexExists(host))) return startFill(host);

  const ids = [...new Set(events.flatMap((event) => ('postId' in event ? event.postId : [])))];
  const posts = await host.content.getPosts(ids);
  const gone = ids.filter((id) => !posts.some((post) => post.id === id));
  await Promise.all([putPosts(host, posts, Date.now()), removePosts(host, gone)]);
}
