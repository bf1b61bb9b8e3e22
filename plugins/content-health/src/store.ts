import type { Collection, Notice, PostFacts } from '@askloom/sdk/server';
import { blank, fieldsOf, type HealthHost, isQueued, stateOf, type StoredUpkeep, type Upkeep } from './upkeep';

const POSTS = 'posts';

export const upkeepsOf = (host: HealthHost): Collection<StoredUpkeep> => host.collection(POSTS);

interface Change {
  changes: Partial<Upkeep>;
  /** Each leads to the post, and reaches only those who may read it. */
  notices?: Notice[];
}

const MOST_TRIES = 10;

/**
 * Stores a change, with the post's fields and the notices, in one transaction. If someone else was faster, `decide` is
 * asked again with what they stored. Says whether it decided on a change.
 */
export async function changeUpkeep(
  host: HealthHost,
  { id, type, views }: PostFacts,
  decide: (upkeep: Upkeep) => Change | null | Promise<Change | null>,
): Promise<boolean> {
  const key = String(id);
  const { timeZone } = await host.site();
  for (let tries = 0; tries < MOST_TRIES; tries += 1) {
    const stored = await upkeepsOf(host).get(key);
    const change = await decide(stored ?? blank(id));
    if (!change) return false;

    const upkeep = { ...(stored ?? blank(id)), ...change.changes };
    const revision = stored?.revision ?? 0;
    const next = { ...upkeep, revision: revision + 1, state: stateOf(upkeep), isQueued: isQueued(upkeep), views };
    const isStored = await host.batch((batch) => {
      if (stored) batch.collection<StoredUpkeep>(POSTS).update(key, next, { revision });
      else batch.collection<StoredUpkeep>(POSTS).add(key, next);
      batch.fields.set({ type, id }, fieldsOf(upkeep, timeZone));
      for (const notice of change.notices ?? []) batch.notify({ postId: id, ...notice });
    });
    if (isStored) return true;
  }
  throw new Error(`The upkeep of post ${id} was changed by others ${MOST_TRIES} times in a row`);
}
