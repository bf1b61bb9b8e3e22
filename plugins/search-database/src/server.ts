import { definePlugin, type Host, type PostDocument } from '@askloom/sdk/server';
import { postgresIndex } from './postgres-index';
import { rank } from './rank';
import { type Entry, type SearchIndex, TABLE } from './search-index';
import { sqliteIndex } from './sqlite-index';
import { partsOf, termOf, tokensOf } from './tokens';

const BACKFILL_BATCH = 200;
const CHARACTERS_PER_WRITE = 100_000;

const indexOn = ({ sql }: Host): SearchIndex => (sql.dialect === 'sqlite' ? sqliteIndex : postgresIndex);

/** In several writes if the posts are long, since the site gives each write only 2 s. */
async function add(host: Host, posts: PostDocument[]): Promise<void> {
  let entries: Entry[] = [];
  let characters = 0;
  for (const [index, { id, spaceId, title, markdown }] of posts.entries()) {
    entries.push({ id, spaceId, title: tokensOf(title), body: tokensOf(markdown) });
    characters += markdown.length;
    if (characters < CHARACTERS_PER_WRITE && index < posts.length - 1) continue;
    await host.sql.write(indexOn(host).put(entries));
    [entries, characters] = [[], 0];
  }
}

export default definePlugin<{ job: { after: number } }>({
  async start(host) {
    const { create, speedUp } = indexOn(host);
    await host.sql.write(create);
    if (speedUp)
      await host.sql.write(speedUp).catch((error: Error) => {
        host.log.warn(
          `Searches in small spaces are slow until you run "CREATE INDEX ${TABLE}_spaces ON ${TABLE} (space_id)": ${error.message}`,
        );
      });
    // The index is only a copy. Wherever it is missing, it is filled again from the posts.
    const entries = await host.sql.read({ text: `SELECT 1 FROM ${TABLE} LIMIT 1` });
    if (entries.length === 0) await host.jobs.enqueue({ after: 0 });
  },

  async onJob({ after }, host) {
    const posts = await host.content.listPosts(after, BACKFILL_BATCH);
    const last = posts.at(-1);
    if (!last) return;
    await add(host, posts);
    await host.jobs.enqueue({ after: last.id });
  },

  // Whatever the event, the index takes on the post's present state, so order and repeats do not matter.
  async onEvents(events, host) {
    const ids = [...new Set(events.flatMap((event) => ('postId' in event ? event.postId : [])))];
    const posts = await host.content.getPosts(ids);
    const gone = ids.filter((id) => !posts.some((post) => post.id === id));
    if (gone.length > 0) await host.sql.write([indexOn(host).remove(gone)]);
    await add(host, posts);
  },

  search: {
    async query(query, host) {
      const words = query.words.flatMap((word) => termOf(word) ?? []);
      const last = words.at(-1);
      if (last && query.unfinished) last.open = true;
      const phrases = query.phrases.flatMap((phrase) => termOf(phrase) ?? []);
      const terms = [...phrases, ...(query.match === 'any' ? words.flatMap(partsOf) : words)];
      if (terms.length === 0 || query.spaceIds?.length === 0) return [];
      return rank(indexOn(host), (statement) => host.sql.read(statement), terms, query);
    },

    async missing(ids, host) {
      const rows = await host.sql.read<{ id: number }>(indexOn(host).between(Math.min(...ids), Math.max(...ids)));
      const present = new Set(rows.map(({ id }) => id));
      return ids.filter((id) => !present.has(id));
    },
  },
});
