// The first release kept its index in FTS5 or a tsvector. That one goes on answering until this one has every post.
import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import type { SearchRanking, SearchRequest } from '@askloom/sdk/server';
import { stemmer } from '@orama/stemmers/english';
import type { IndexReader } from './memory/index-reader';
import type { Sql } from './store/tables';
import { FILLER, plainWordsOf, wordsIn } from './text/words';

const TABLE = 'plugin_search_database_posts';

/** Only the newest matches are ranked, which bounds the time. */
const MOST_RANKED = 5000;

export async function hasFormerIndex(sql: Sql): Promise<boolean> {
  const text =
    sql.dialect === 'sqlite'
      ? `SELECT 1 FROM sqlite_master WHERE name = '${TABLE}'`
      : `SELECT 1 WHERE to_regclass('${TABLE}') IS NOT NULL`;
  return (await sql.read({ text })).length > 0;
}

export const dropFormerIndex = (sql: Sql): Promise<void> => sql.write([{ text: `DROP TABLE IF EXISTS ${TABLE}` }]);

/** As that release made them: English stems, `c++` with wide signs, and each character without spaces with the next. */
function tokensOf(text: string): string[] {
  const words = [...wordsIn(text)];
  return words.flatMap((word, index) => {
    const next = words[index + 1];
    if (word.isUnspaced && next?.isUnspaced && next.gap === '') return word.text + next.text;
    if (word.isUnspaced) return word.gap === '' && words[index - 1]?.isUnspaced ? [] : word.text;
    return plainWordsOf(word).map((plain) =>
      /^[a-z]+$/.test(plain) ? stemmer(plain) : plain.replaceAll('+', '＋').replace('#', '＃').replaceAll('й', 'и'),
    );
  });
}

const DIALECTS = {
  sqlite: {
    phrase: (tokens: string[]) => `"${tokens.join(' ')}"`,
    and: ' AND ',
    or: ' OR ',
    without: ' NOT ',
    text: `SELECT id FROM (SELECT rowid AS id, bm25(${TABLE}, 8, 1, 0) AS worst FROM ${TABLE} WHERE ${TABLE} MATCH $1
           ORDER BY rowid DESC LIMIT ${MOST_RANKED}) ORDER BY worst LIMIT $2`,
  },
  postgres: {
    phrase: (tokens: string[]) => `(${tokens.map((token) => `'${token}'`).join(' <-> ')})`,
    and: ' & ',
    or: ' | ',
    without: ' & !',
    text: `SELECT id FROM (SELECT id, words FROM ${TABLE} WHERE words @@ $1::tsquery ORDER BY id DESC LIMIT ${MOST_RANKED})
           AS found ORDER BY ts_rank(words, $1::tsquery, 1) DESC LIMIT $2`,
  },
};

/** Those with all the words, and then those with any. */
async function searchFormerIndex(sql: Sql, { words, phrases, excluded, limit }: SearchRequest): Promise<number[]> {
  const { phrase, and, or, without, text } = DIALECTS[sql.dialect];
  const phrasesOf = (texts: string[]): string[] =>
    texts.flatMap((one) => (tokensOf(one).length > 0 ? phrase(tokensOf(one)) : []));
  const significant = words.filter((word) => !FILLER.has(word.toLowerCase()));
  const tokens = (significant.length > 0 ? significant : words).flatMap(tokensOf).map((token) => phrase([token]));

  const found: number[] = [];
  for (const joiner of [and, or]) {
    const wanted = [...phrasesOf(phrases), ...(tokens.length > 0 ? [`(${tokens.join(joiner)})`] : [])];
    if (wanted.length === 0) break;
    const query = [`(${wanted.join(and)})`, ...phrasesOf(excluded)].join(without);
    found.push(...(await sql.read<{ id: number }>({ text, values: [query, limit] })).map(({ id }) => id));
  }
  return [...new Set(found)];
}

/** Adds the posts that only the former index has. The two cannot be compared, so their matches take turns. */
export async function withFormerIndex(
  { sql, posts }: IndexReader,
  request: SearchRequest,
  { ids }: SearchRanking,
): Promise<SearchRanking> {
  if (request.spaceIds && !request.spaceIds.includes(DEFAULT_SPACE_ID)) return { ids };
  const former = await searchFormerIndex(sql, request).catch(async (error: unknown) => {
    // Another node may just have finished.
    if (await hasFormerIndex(sql)) throw error;
    return [];
  });
  const others = former.filter((id) => posts.placeOf(id) === undefined);
  const turns = Array.from({ length: request.limit }, (_, place) => [ids[place] ?? [], others[place] ?? []].flat());
  return { ids: turns.flat().slice(0, request.limit) };
}
