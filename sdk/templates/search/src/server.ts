import { definePlugin, type PostDocument } from '@askloom/sdk/server';

// Enough for a small site. Put your search engine in its place.
const entries = new Map<number, { spaceId: number; text: string }>();

function remember(posts: PostDocument[]): void {
  for (const { id, spaceId, title, markdown } of posts)
    entries.set(id, { spaceId, text: `${title}\n${markdown}`.toLowerCase() });
}

export default definePlugin({
  async start(host) {
    for (let after: number | undefined = 0; after !== undefined;) {
      const posts: PostDocument[] = await host.content.listPosts(after, 500);
      remember(posts);
      after = posts.at(-1)?.id;
    }
  },

  // An event may come late or twice, so the post's present state is what counts.
  async onEvents(events, host) {
    const ids = events.flatMap((event) => ('postId' in event ? event.postId : []));
    const posts = await host.content.getPosts(ids);
    for (const id of ids) entries.delete(id);
    remember(posts);
  },

  search: {
    query({ words, phrases, match, spaceIds, limit }) {
      const terms = [...words, ...phrases].map((term) => term.toLowerCase());
      // Before the limit, so that a large space leaves room for a small one.
      const wanted = [...entries].filter(([, { spaceId }]) => spaceIds?.includes(spaceId) ?? true);
      const scored = wanted.map(([id, { text }]) => ({ id, hits: terms.filter((term) => text.includes(term)).length }));
      const matching = scored.filter(({ hits }) => hits >= (match === 'all' ? terms.length : 1));
      return matching
        .sort((a, b) => b.hits - a.hits)
        .slice(0, limit)
        .map(({ id }) => id);
    },
  },
});
