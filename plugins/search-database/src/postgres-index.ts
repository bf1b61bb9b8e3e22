import type { SearchQuery } from '@askloom/sdk/server';
import { type Entry, type SearchIndex, TABLE, titleToken } from './search-index';
import type { Term } from './tokens';

/** The highest position that a tsvector holds. Later words are still found, though not as part of a phrase. */
const LAST_POSITION = 16_383;

/** Written out by hand, which bypasses PostgreSQL's own parser. Tokens hold no quote or backslash. */
function vectorOf({ title, body }: Entry): string {
  const position = (index: number): number => Math.min(index + 1, LAST_POSITION);
  // The gap keeps a phrase from running from the title into the body.
  return [
    ...title.map((token, index) => `'${token}':${position(index)}A`),
    ...body.map((token, index) => `'${token}':${position(title.length + 1 + index)}`),
    ...title.map((token, index) => `'${titleToken(token)}':${position(index)}`),
  ].join(' ');
}

function queryOf(terms: Term[], match: SearchQuery['match']): string {
  const phrases = terms.map(
    ({ tokens, open }) => `(${tokens.map((token) => `'${token}'`).join(' <-> ')}${open ? ':*' : ''})`,
  );
  return phrases.join(match === 'all' ? ' & ' : ' | ');
}

export const postgresIndex: SearchIndex = {
  create: [
    // Nodes that start together would otherwise trip over each other's half-made table.
    { text: `SELECT pg_advisory_xact_lock(hashtext('${TABLE}'))` },
    { text: `CREATE TABLE IF NOT EXISTS ${TABLE} (id integer PRIMARY KEY, words tsvector NOT NULL)` },
    { text: `CREATE INDEX IF NOT EXISTS ${TABLE}_words ON ${TABLE} USING gin (words)` },
  ],

  remove: (id) => ({ text: `DELETE FROM ${TABLE} WHERE id = $1`, values: [id] }),

  add: (entry) => ({
    text: `INSERT INTO ${TABLE} VALUES ($1, $2::tsvector) ON CONFLICT (id) DO UPDATE SET words = excluded.words`,
    values: [entry.id, vectorOf(entry)],
  }),

  between: (first, last) => ({ text: `SELECT id FROM ${TABLE} WHERE id BETWEEN $1 AND $2`, values: [first, last] }),

  // Ranked as "any", since the ranking of "all" goes by how near the words are and little by their weight.
  search: (terms, { match, limit }) => ({
    text: `SELECT id FROM ${TABLE} WHERE words @@ $1::tsquery ORDER BY ts_rank(words, $2::tsquery, 1) DESC, id DESC LIMIT $3`,
    values: [queryOf(terms, match), queryOf(terms, 'any'), limit],
  }),

  newest: (terms, match, limit) => ({
    text: `SELECT string_agg(id::text, ',') AS list FROM (SELECT id FROM ${TABLE} WHERE words @@ $1::tsquery ORDER BY id DESC LIMIT $2) AS found`,
    values: [queryOf(terms, match), limit],
  }),

  // One branch for each, so that the planner sees each one's words.
  exceeding: (groups, count) => ({
    text: groups
      .map(
        (_, place) => `(SELECT ${place} AS id FROM ${TABLE} WHERE words @@ $${place + 2}::tsquery LIMIT 1 OFFSET $1)`,
      )
      .join(' UNION ALL '),
    values: [count, ...groups.map((terms) => queryOf(terms, 'all'))],
  }),
};
