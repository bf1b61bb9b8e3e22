import { definePlugin, type PostDocument } from '@askloom/sdk/server';

// Enough for a small site. Put your search engine in its place.
const texts = new Map<number, string>();

function remember(posts: PostDocument[]): void {
  for (const { id, title, markdown } of posts) texts.set(id, `${title}\n${markdown}`.toLowerCase());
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
    for (const id of ids) texts.delete(id);
    remember(posts);
  },

  search: {
    query({ words, phrases, match, limit }) {
      const terms = [...words, ...phrases].map((term) => term.toLowerCase());
      const scored = [...texts].map(([id, text]) => ({ id, hits: terms.filter((term) => text.includes(term)).length }));
      const matching = scored.filter(({ hits }) => hits >= (match === 'all' ? terms.length : 1));
      return matching
        .sort((a, b) => b.hits - a.hits)
        .slice(0, limit)
        .map(({ id }) => id);
    },
  },
});
