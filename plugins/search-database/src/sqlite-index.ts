import type { SearchQuery } from '@askloom/sdk/server';
import { type SearchIndex, TABLE, titleToken } from './search-index';
import type { Term } from './tokens';

const TITLE_WEIGHT = 8;

function expressionOf(terms: Term[], match: SearchQuery['match']): string {
  return terms
    .map(({ tokens, open }) => `"${tokens.join(' ')}"${open ? '*' : ''}`)
    .join(match === 'all' ? ' AND ' : ' OR ');
}

export const sqliteIndex: SearchIndex = {
  create: [
    {
      text: `CREATE VIRTUAL TABLE IF NOT EXISTS ${TABLE}
             USING fts5(title, body, marked, tokenize = 'ascii', content = '', contentless_delete = 1)`,
    },
  ],

  remove: (id) => ({ text: `DELETE FROM ${TABLE} WHERE rowid = $1`, values: [id] }),

  add: ({ id, title, body }) => ({
    text: `INSERT OR REPLACE INTO ${TABLE} (rowid, title, body, marked) VALUES ($1, $2, $3, $4)`,
    values: [id, title.join(' '), body.join(' '), title.map(titleToken).join(' ')],
  }),

  between: (first, last) => ({
    text: `SELECT rowid AS id FROM ${TABLE} WHERE rowid BETWEEN $1 AND $2`,
    values: [first, last],
  }),

  search: (terms, { match, limit }) => ({
    text: `SELECT rowid AS id FROM ${TABLE} WHERE ${TABLE} MATCH $1
           ORDER BY bm25(${TABLE}, ${TITLE_WEIGHT}, 1, 0), rowid DESC LIMIT $2`,
    values: [expressionOf(terms, match), limit],
  }),

  newest: (terms, match, limit) => ({
    text: `SELECT group_concat(rowid) AS list FROM (SELECT rowid FROM ${TABLE} WHERE ${TABLE} MATCH $1 ORDER BY rowid DESC LIMIT $2)`,
    values: [expressionOf(terms, match), limit],
  }),

  exceeding: (groups, count) => ({
    text: `SELECT key AS id FROM json_each($1) AS given
           WHERE (SELECT rowid FROM ${TABLE} WHERE ${TABLE} MATCH given.value LIMIT 1 OFFSET $2) IS NOT NULL`,
    values: [JSON.stringify(groups.map((terms) => expressionOf(terms, 'all'))), count],
  }),
};
