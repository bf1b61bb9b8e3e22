import { setImmediate as nextTurn } from 'node:timers/promises';
import { QueryVectors } from './query-vectors';
import { quantise, toHex } from './vectors';

const embedding = [1, 0];
const model = { generation: 'first', dimensions: 2, references: toHex([quantise(embedding)]) };
const embedder = { endpoint: { url: 'http://127.0.0.1:1', model: 'test' }, prefixes: {} };

test('a slow server is waited for once, whatever is answered from the cache, until it is quick again', async () => {
  const replies = [];
  const host = { now: Date.now, fetch: () => new Promise((resolve) => replies.push(resolve)) };
  const vectors = new QueryVectors();
  const get = (text) => vectors.get(host, embedder, model, text);
  const atOnce = (text) => Promise.race([get(text), nextTurn('waits')]);
  const reply = () => {
    replies.shift()({ status: 200, body: JSON.stringify({ data: [{ embedding }, { embedding }] }) });
    return nextTurn();
  };

  expect(await get('late')).toBeUndefined();
  await reply();
  expect(await atOnce('late')).toEqual(quantise(embedding));
  expect([await atOnce('second'), await atOnce('third')]).toEqual([undefined, undefined]);
  expect(replies).toHaveLength(1);

  await reply();
  const waitedFor = get('fourth');
  await reply();
  expect(await waitedFor).toEqual(quantise(embedding));
});
