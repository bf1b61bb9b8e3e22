import { definePlugin, type PostDocument } from '@askloom/sdk/server';

type Entry = Pick<PostDocument, 'id' | 'questionId' | 'spaceId'> & { text: string };

// Enough for a small site. Put your search engine in its place.
const entries = new Map<number, Entry>();

const holds = (entry: Entry | undefined, term: string): boolean => entry?.text.includes(term.toLowerCase()) ?? false;

function remember(posts: PostDocument[]): void {
  for (const { id, questionId, spaceId, title, tags, markdown } of posts)
    entries.set(id, { id, questionId, spaceId, text: [title, ...tags, markdown].join('\n').toLowerCase() });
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
    rank({ purpose, words, phrases, excluded, spaceIds, postIds, limit }) {
      const passing = postIds && new Set(postIds);
      const wantsQuestions = purpose === 'similar' || purpose === 'related';
      // All this comes before the limit, so that posts which the site will not show take no places.
      const wanted = [...entries.values()].filter((entry) => {
        const has = (term: string): boolean => holds(entry, term);
        const isExcluded = (term: string): boolean => has(term) || holds(entries.get(entry.questionId), term);
        if (passing?.has(entry.id) === false || spaceIds?.includes(entry.spaceId) === false) return false;
        return (!wantsQuestions || entry.id === entry.questionId) && phrases.every(has) && !excluded.some(isExcluded);
      });

      const best = wanted
        .map((entry) => ({ id: entry.id, score: words.filter((word) => holds(entry, word)).length }))
        .filter(({ score }) => score > 0 || phrases.length > 0 || words.length === 0)
        .sort((a, b) => b.score - a.score || b.id - a.id)
        .slice(0, limit);
      return {
        ids: best.map(({ id }) => id),
        scores: best.map(({ score }) => score),
        matched: best[0]?.score === words.length ? 'all' : 'any',
      };
    },
  },
});
