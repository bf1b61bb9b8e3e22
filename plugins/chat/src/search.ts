import { DEFAULT_SPACE_ID, type SearchHit } from '@askloom/sdk/contract';
import type { PostCard } from '@askloom/sdk/server';
import type { ChatHost, Workspace } from './types';

const MOST_SHOWN = 5;
/** Several may be in one thread, which is shown once. */
const MOST_READ = 3 * MOST_SHOWN;

export interface Results {
  found: { hit: SearchHit['object']; card: PostCard }[];
  hasAllWords: boolean;
  /** The slug of the space to ask in, if the workspace has only one. */
  space?: string;
}

/** The site keeps to the workspace's spaces before it ranks or caps, so no operator can widen the search. */
export async function search({ content }: ChatHost, workspace: Workspace, query: string): Promise<Results> {
  // This leaves out a space that has been deleted, whose questions are for admins alone.
  const spaces = await content.within(workspace.spaces).call('GET spaces');
  const spaceIds = spaces.map(({ id }) => Number(id));
  const { list, matched } = await content.within(spaceIds).call('GET search', { q: query, size: MOST_READ });

  const hits = list
    .map(({ object }) => object)
    .filter((hit, index, all) => all.findIndex((other) => other.question_id === hit.question_id) === index)
    .slice(0, MOST_SHOWN);
  const cards = await Promise.all(hits.map(({ id }) => content.getCards([id])));
  const found = hits.flatMap((hit, index) => {
    const card = cards[index]?.[0];
    // It may have been moved since the search.
    return card && spaceIds.includes(card.space.id) ? { hit, card } : [];
  });
  const [only] = spaces.length === 1 && spaceIds[0] !== DEFAULT_SPACE_ID ? spaces : [];
  return { found, hasAllWords: matched === 'all', space: only?.slug };
}
