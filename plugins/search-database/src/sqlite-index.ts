import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import type { SearchQuery, Statement } from '@askloom/sdk/server';
import { type Entry, type SearchIndex, TABLE, titleToken } from './search-index';
import { BITS, bitsOf, ELSEWHERE, hasIdBetween, ID, ID_ELSEWHERE, rowidOf } from './sqlite-rowids';
import type { Term } from './tokens';

const TITLE_WEIGHT = 8;

/**
 * Passing over a match in an unwanted space costs about 0.2 µs, and asking for a space by its token 100 µs. So tokens
 * are used only if the newest matches, this many for each space, do not hold a tenth of those that are wanted.
 */
const SAMPLE_PER_SPACE = 100;

const spaceToken = (spaceId: number): string => `¶${spaceId}`;

function expressionOf(terms: Term[], match: SearchQuery['match']): string {
  return terms
    .map(({ tokens, open }) => `"${tokens.join(' ')}"${open ? '*' : ''}`)
    .join(match === 'all' ? ' AND ' : ' OR ');
}

const isAmong = (value: string, list: string): string => `${value} IN (SELECT value FROM json_each(${list}))`;

const newestRows = (column: string, expression: string, condition: string, limit: string | number): string =>
  `(SELECT ${column} AS id FROM ${TABLE} WHERE ${TABLE} MATCH ${expression} AND ${condition} ORDER BY rowid DESC LIMIT ${limit})`;

/** The highest $2 ids that match $1: these, and the default space's as far as they can still be among them. */
const withDefaultSpace = (elsewhere: string, { isWanted = 'true', isKept = 'true' } = {}): string =>
  `WITH elsewhere AS MATERIALIZED (
     SELECT group_concat(id) FILTER (WHERE ${isKept}) AS list, iif(count(*) < $2, 0, min(id)) AS oldest FROM ${elsewhere})
   SELECT concat_ws(',', (SELECT list FROM elsewhere), (SELECT group_concat(id) FROM ${newestRows(
     'rowid',
     '$1',
     `${isWanted} AND rowid < ${ELSEWHERE} AND rowid > (SELECT oldest FROM elsewhere)`,
     '$2',
   )})) AS list`;

const NEWEST = withDefaultSpace(newestRows(ID_ELSEWHERE, '$1', `rowid >= ${ELSEWHERE}`, '$2'));

const WANTS_DEFAULT = isAmong(String(DEFAULT_SPACE_ID), '$3');

/** $3 lists the spaces. */
const RECENT_IN_SPACES = withDefaultSpace(
  newestRows(`${BITS} AS bits, ${ID_ELSEWHERE}`, '$1', `rowid >= ${ELSEWHERE}`, '$2'),
  { isWanted: WANTS_DEFAULT, isKept: isAmong('bits', '$3') },
);

const SAMPLE = newestRows(BITS, '$1', `rowid >= ${ELSEWHERE}`, '$5');

/** The first test ends as soon as it has seen enough, and then the second is not made. */
const IS_SPARSE = `NOT EXISTS (SELECT 1 FROM ${SAMPLE} WHERE ${isAmong('id', '$3')} LIMIT 1 OFFSET $2 / 10)
  AND (SELECT count(*) FROM ${SAMPLE}) = $5`;

/** $3 lists the spaces, $4 is $1 with their tokens, and $5 is the size of the sample. */
const NEWEST_IN_SPACES = withDefaultSpace(
  newestRows(
    ID_ELSEWHERE,
    `(SELECT iif(${IS_SPARSE}, $4, $1))`,
    `rowid >= ${ELSEWHERE} AND ${isAmong(BITS, '$3')}`,
    '$2',
  ),
  { isWanted: WANTS_DEFAULT },
);

const remove = (ids: number[]): Statement => ({
  text: `DELETE FROM ${TABLE} WHERE rowid IN (SELECT value FROM json_each($1) UNION ALL
           SELECT entry.rowid FROM json_each($1) CROSS JOIN ${TABLE} AS entry WHERE ${hasIdBetween('entry.rowid', 'value', 'value')})`,
  values: [JSON.stringify(ids)],
});

function add({ id, spaceId, title, body }: Entry): Statement {
  // Nothing looks for the default space's token, but a row's length counts in its rank.
  const marked = [...title.map(titleToken), spaceToken(spaceId)];
  return {
    text: `INSERT INTO ${TABLE} (rowid, title, body, marked)
           VALUES (iif($1, $2, ${rowidOf('$2', '$3')}), $4, $5, $6)`,
    values: [
      Number(spaceId === DEFAULT_SPACE_ID),
      id,
      bitsOf(spaceId),
      title.join(' '),
      body.join(' '),
      marked.join(' '),
    ],
  };
}

export const sqliteIndex: SearchIndex = {
  create: [
    {
      text: `CREATE VIRTUAL TABLE IF NOT EXISTS ${TABLE}
             USING fts5(title, body, marked, tokenize = 'ascii', content = '', contentless_delete = 1)`,
    },
  ],

  remove,

  // A post that has moved has another rowid.
  put: (entries) => [remove(entries.map(({ id }) => id)), ...entries.map(add)],

  between: (first, last) => ({
    text: `SELECT rowid AS id FROM ${TABLE} WHERE rowid BETWEEN $1 AND $2
           UNION ALL SELECT ${ID_ELSEWHERE} FROM ${TABLE} WHERE ${hasIdBetween('rowid', '$1', '$2')}`,
    values: [first, last],
  }),

  search: (terms, { match, limit, spaceIds }) => ({
    text: `SELECT ${ID} AS id FROM ${TABLE} WHERE ${TABLE} MATCH $1
             AND ($2 IS NULL OR ${isAmong(`iif(rowid < ${ELSEWHERE}, ${DEFAULT_SPACE_ID}, ${BITS})`, '$2')})
           ORDER BY bm25(${TABLE}, ${TITLE_WEIGHT}, 1, 0), id DESC LIMIT $3`,
    values: [expressionOf(terms, match), spaceIds ? JSON.stringify(spaceIds.map(bitsOf)) : null, limit],
  }),

  newest(terms, { match, limit, spaceIds }) {
    const expression = expressionOf(terms, match);
    if (!spaceIds) return { text: NEWEST, values: [expression, limit] };
    const withTokens = `(${expression}) AND (${spaceIds.map(spaceToken).join(' OR ')})`;
    return {
      text: NEWEST_IN_SPACES,
      values: [expression, limit, JSON.stringify(spaceIds.map(bitsOf)), withTokens, SAMPLE_PER_SPACE * spaceIds.length],
    };
  },

  recent: (terms, { match, limit, spaceIds }) => ({
    text: RECENT_IN_SPACES,
    values: [expressionOf(terms, match), limit, JSON.stringify(spaceIds.map(bitsOf))],
  }),

  exceeding: (groups, count) => ({
    text: `SELECT key AS id FROM json_each($1) AS given
           WHERE (SELECT rowid FROM ${TABLE} WHERE ${TABLE} MATCH given.value LIMIT 1 OFFSET $2) IS NOT NULL`,
    values: [JSON.stringify(groups.map((terms) => expressionOf(terms, 'all'))), count],
  }),
};
