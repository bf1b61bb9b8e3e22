import { readState, readVersion } from '../store/segments';
import type { Sql } from '../store/tables';
import type { Analyzer } from '../text/analyzer';
import { IndexReader } from './index-reader';

let opened: { reader: IndexReader; version: string } | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

async function update(sql: Sql, analyzer: Analyzer, version: string): Promise<IndexReader> {
  const known = opened?.reader.analyzer === analyzer ? opened : undefined;
  if (known?.version === version) return known.reader;
  const state = await readState(sql);
  let reader = known?.reader;
  if (reader?.canCatchUp(state)) await reader.catchUp(state);
  else reader = await IndexReader.open(sql, analyzer, state);
  opened = { reader, version };
  return reader;
}

/** A reader that has all that any node has written so far. Searches take turns to bring it up to date. */
export async function currentReader(sql: Sql, analyzer: Analyzer): Promise<IndexReader> {
  const version = await readVersion(sql);
  const turn = lastTurn.then(() => update(sql, analyzer, version));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

/** As the last search left it. */
export const lastReader = (): IndexReader | undefined => opened?.reader;
