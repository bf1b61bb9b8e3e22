import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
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

const arrayOf = (ids: number[]): string => `{${ids.join()}}`;

/**
 * $1 has a flag for each space. By the planner's count that costs nothing, so it is tested before the words, which halves
 * the time that a row of another space takes. The planner drops the test if $1 is null.
 */
const IS_FLAGGED = '($1::boolean[] IS NULL OR ($1::boolean[])[space_id])';

/** The same as a list, which the planner can estimate and look up in the index. */
const IS_LISTED = '($2::integer[] IS NULL OR space_id = ANY ($2))';

function flagsOf(spaceIds?: number[]): string | null {
  if (!spaceIds) return null;
  const flags = Array<number>(Math.max(...spaceIds)).fill(0);
  for (const id of spaceIds) flags[id - 1] = 1;
  return arrayOf(flags);
}

/** Nodes that start together would otherwise trip over each other's half-made table. */
const ONE_NODE_AT_A_TIME = { text: `SELECT pg_advisory_xact_lock(hashtext('${TABLE}'))` };

export const postgresIndex: SearchIndex = {
  create: [
    ONE_NODE_AT_A_TIME,
    { text: `CREATE TABLE IF NOT EXISTS ${TABLE} (id integer PRIMARY KEY, words tsvector NOT NULL)` },
    { text: `CREATE INDEX IF NOT EXISTS ${TABLE}_words ON ${TABLE} USING gin (words)` },
    // An index from before there were spaces lacks the column. Even with IF NOT EXISTS, adding it would lock out searches.
    {
      text: `DO $$ BEGIN
               IF NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = '${TABLE}'::regclass AND attname = 'space_id') THEN
                 ALTER TABLE ${TABLE} ADD space_id integer NOT NULL DEFAULT ${DEFAULT_SPACE_ID};
               END IF;
             END $$`,
    },
  ],

  speedUp: [
    ONE_NODE_AT_A_TIME,
    {
      text: `DO $$ BEGIN
               IF to_regclass('${TABLE}_spaces') IS NULL THEN
                 CREATE INDEX ${TABLE}_spaces ON ${TABLE} (space_id);
                 ANALYZE ${TABLE} (space_id);
               END IF;
             END $$`,
    },
  ],

  remove: (ids) => ({ text: `DELETE FROM ${TABLE} WHERE id = ANY ($1::integer[])`, values: [arrayOf(ids)] }),

  put: (entries) =>
    entries.map((entry) => ({
      text: `INSERT INTO ${TABLE} (id, words, space_id) VALUES ($1, $2::tsvector, $3)
           ON CONFLICT (id) DO UPDATE SET words = excluded.words, space_id = excluded.space_id`,
      values: [entry.id, vectorOf(entry), entry.spaceId],
    })),

  between: (first, last) => ({ text: `SELECT id FROM ${TABLE} WHERE id BETWEEN $1 AND $2`, values: [first, last] }),

  // Ranked as "any", since the ranking of "all" goes by how near the words are and little by their weight.
  search: (terms, { match, limit, spaceIds }) => ({
    text: `SELECT id FROM ${TABLE} WHERE ${IS_FLAGGED} AND words @@ $2::tsquery
           ORDER BY ts_rank(words, $3::tsquery, 1) DESC, id DESC LIMIT $4`,
    values: [flagsOf(spaceIds), queryOf(terms, match), queryOf(terms, 'any'), limit],
  }),

  newest: (terms, { match, limit, spaceIds }) => ({
    text: `SELECT string_agg(id::text, ',') AS list
           FROM (SELECT id FROM ${TABLE} WHERE ${IS_FLAGGED} AND ${IS_LISTED} AND words @@ $3::tsquery
                 ORDER BY id DESC LIMIT $4) AS found`,
    values: [flagsOf(spaceIds), spaceIds ? arrayOf(spaceIds) : null, queryOf(terms, match), limit],
  }),

  recent: (terms, { match, limit, spaceIds }) => ({
    text: `SELECT string_agg(id::text, ',') AS list
           FROM (SELECT id, space_id FROM ${TABLE} WHERE words @@ $2::tsquery ORDER BY id DESC LIMIT $3) AS found
           WHERE ${IS_FLAGGED}`,
    values: [flagsOf(spaceIds), queryOf(terms, match), limit],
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
