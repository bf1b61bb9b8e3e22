// Keeping the index true to the posts. None of this needs the server, so posts are dropped during an outage too.
import { createHash, randomUUID } from 'node:crypto';
import type { PostDocument } from '@askloom/sdk/server';
import type { AiHost } from '../host';
import { sendableAmong } from '../sendable';
import { type Model, readModel } from './model';
import { dequeue, enqueuePosts, markPending, type Ticket, ticketsAt } from './queue';
import { entriesAfter, entriesOf, type Entry, movePost, removePost } from './store';

const PAGE = 200;

/** A walk through all posts, for what no event told of. */
interface Sweep {
  id: string;
  after: number;
  isDone: boolean;
}

export const hashOf = ({ title, markdown }: PostDocument): string =>
  createHash('sha256').update(`${title}\n${markdown}`).digest('base64').slice(0, 16);

const isCurrent = (entry: Entry | undefined, post: PostDocument, model: Model | null): boolean =>
  entry?.state === 'embedded' && entry.generation === model?.generation && entry.hash === hashOf(post);

/** The posts as they are now, without those that may not be sent. */
export async function postsOf(host: AiHost, tickets: Ticket[]): Promise<Map<number, PostDocument>> {
  const posts = await sendableAmong(host, await host.content.getPosts(tickets.map(({ postId }) => postId)));
  return new Map(posts.map((post) => [post.id, post]));
}

const byPost = (entries: Entry[]): Map<number, Entry> => new Map(entries.map((entry) => [entry.postId, entry]));

/** Drops or moves the entries of some changed posts, and passes on those that need embedding. False if none has changed. */
export async function reconcileChanged(host: AiHost): Promise<boolean> {
  const tickets = await ticketsAt(host, 'changed', PAGE);
  if (tickets.length === 0) return false;
  const model = await readModel(host);
  const posts = await postsOf(host, tickets);
  const entries = byPost(
    await entriesOf(
      host,
      tickets.map(({ postId }) => postId),
    ),
  );

  await host.sql.write(
    tickets.flatMap((ticket) => {
      const [post, entry] = [posts.get(ticket.postId), entries.get(ticket.postId)];
      if (post && isCurrent(entry, post, model))
        return [...(entry?.spaceId === post.spaceId ? [] : [movePost(post.id, post.spaceId)]), dequeue(ticket)];
      return [...(entry ? removePost(ticket.postId) : []), post ? markPending(ticket) : dequeue(ticket)];
    }),
  );
  return true;
}

export const newSweep = (): Sweep => ({ id: randomUUID(), after: 0, isDone: false });

export async function isSweeping(host: AiHost): Promise<boolean> {
  return (await host.collection<Sweep>('state').get('sweep'))?.isDone === false;
}

/** Queues those of the next posts whose entries are missing or wrong. False if no sweep is under way. */
export async function continueSweep(host: AiHost): Promise<boolean> {
  const state = host.collection<Sweep>('state');
  const sweep = await state.get('sweep');
  if (!sweep || sweep.isDone) return false;
  const model = await readModel(host);
  const page = await host.content.listPosts(sweep.after, PAGE);
  const stored = await entriesAfter(host, sweep.after, PAGE);

  // Both lists are whole only as far as the one that ends first.
  const end = Math.min(page[PAGE - 1]?.id ?? Infinity, stored[PAGE - 1]?.postId ?? Infinity);
  const entries = byPost(stored);
  const posts = await sendableAmong(host, page);
  const wanted = new Set(posts.map(({ id }) => id));
  const outdated = posts.filter((post) => {
    const entry = entries.get(post.id);
    return !isCurrent(entry, post, model) || entry?.spaceId !== post.spaceId;
  });
  const ids = [...outdated.map(({ id }) => id), ...[...entries.keys()].filter((id) => !wanted.has(id))];
  await enqueuePosts(
    host,
    ids.filter((id) => id <= end),
  );
  // A sweep that has begun anew meanwhile stays at its start.
  await state.update('sweep', end === Infinity ? { isDone: true } : { after: end }, { id: sweep.id });
  return true;
}
