import { TABLE, type SearchIndex } from './search-index';

const TITLE_WEIGHT = 8;

export const sqliteIndex: SearchIndex = {
  create: [
    {
      text: `CREATE VIRTUAL TABLE IF NOT EXISTS ${TABLE}
             USING fts5(title, body, tokenize = 'ascii', content = '', contentless_delete = 1)`,
    },
  ],

  remove: (id) => ({ text: `DELETE FROM ${TABLE} WHERE rowid = $1`, values: [id] }),

  add: ({ id, title, body }) => ({
    text: `INSERT OR REPLACE INTO ${TABLE} (rowid, title, body) VALUES ($1, $2, $3)`,
    values: [id, title.join(' '), body.join(' ')],
  }),

  between: (first, last) => ({
    text: `SELECT rowid AS id FROM ${TABLE} WHERE rowid BETWEEN $1 AND $2`,
    values: [first, last],
  }),

  search(terms, { match, limit }) {
    const phrases = terms.map(({ tokens, open }) => `"${tokens.join(' ')}"${open ? '*' : ''}`);
    return {
      text: `SELECT rowid AS id FROM ${TABLE} WHERE ${TABLE} MATCH $1
             ORDER BY bm25(${TABLE}, ${TITLE_WEIGHT}, 1), rowid DESC LIMIT $2`,
      values: [phrases.join(match === 'all' ? ' AND ' : ' OR '), limit],
    };
  },
};
