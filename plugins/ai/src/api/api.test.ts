import { chatEvent } from '#test/model-server';
import { streamChat } from './chat';
import { createEmbeddings } from './embeddings';
import { endpointOf } from './endpoint';

const endpoint = { url: 'http://127.0.0.1/v1/x', key: 'sk-secret', model: 'm' };

test.each([
  ['http://127.0.0.1:11434', 'http://127.0.0.1:11434/v1/embeddings'],
  ['http://127.0.0.1/v1/', 'http://127.0.0.1/v1/embeddings'],
  ['http://127.0.0.1/v1beta/openai', 'http://127.0.0.1/v1beta/openai/embeddings'],
  ['http://127.0.0.1/v1/chat/completions?api-version=1', 'http://127.0.0.1/v1/embeddings?api-version=1'],
])('the address %s leads to %s', (base, url) => {
  expect(endpointOf({ embedding_url: base, embedding_model: 'm' }, 'embedding').url).toBe(url);
});

describe('embeddings', () => {
  const embedding = (status, body, headers = {}) => {
    const fetch = async () => ({ status, headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
    return createEmbeddings({ fetch }, endpoint, ['a', 'b'], 1000);
  };

  test('are put in the order of their indexes, of which 0 may be left out', async () => {
    expect(await embedding(200, { data: [{ index: 1, embedding: [2] }, { embedding: [1] }] })).toEqual([[1], [2]]);
  });

  test.each([
    ['a page', '<html>'],
    ['too few', { data: [{ embedding: [1] }] }],
    ['two lengths', { data: [{ embedding: [1] }, { embedding: [1, 2] }] }],
    ['zeros', { data: [{ embedding: [1] }, { embedding: [0] }] }],
    ['nulls', { data: [null, { embedding: [null] }] }],
  ])('are refused if they are %s', async (_, body) => {
    await expect(embedding(200, body)).rejects.toThrow('one embedding for each text');
  });

  test.each([
    [429, { error: { message: 'Slow down' } }, 'Slow down', { retry: true, afterSeconds: 7 }],
    [429, { error: { message: 'Pay', code: 'insufficient_quota' } }, 'Pay', { retry: false }],
    [400, { error: 'too long' }, 'too long', { retry: false }],
    [502, 'Bad gateway for sk-secret', 'Bad gateway for …', { retry: true }],
  ])('fail with %i %j', async (status, body, message, advice) => {
    await expect(embedding(status, body, { 'retry-after': '7' })).rejects.toMatchObject({
      message: `The server answered ${status}: ${message}`,
      advice,
    });
  });
});

describe('a chat', () => {
  /** Each reply is a status and a body, which arrives in pieces of seven characters. */
  async function chat(...replies) {
    const sent = [];
    const fetchStream = async ({ body }) => {
      const [status, text] = replies[sent.push(JSON.parse(body)) - 1];
      return { status, headers: {}, body: text.match(/[^]{1,7}/g) };
    };
    let [text, end] = [''];
    for await (const piece of streamChat({ fetchStream }, { endpoint, messages: [] }))
      [text, end] = [text + piece.text, piece.end];
    return { text, end, sent };
  }
  const hello = chatEvent({ content: 'Hello' });

  test.each([
    ['a reason and no [DONE]', chatEvent({ content: 'Hello' }, 'stop'), 'done'],
    ['[DONE] and no reason', `${chatEvent({ content: 'Hello' }, '')}data: [DONE]\n\n`, 'done'],
    ['too few tokens', hello + chatEvent({}, 'length'), 'cut'],
    [
      'comments, reasoning and empty chunks before it',
      `: wait\r\n\r\ndata: {"choices":[]}\n\n${chatEvent({ content: null, reasoning_content: 'Hm' })}${hello}data: [DONE]\n\n`,
      'done',
    ],
  ])('ends with %s', async (_, body, end) => {
    expect(await chat([200, body])).toMatchObject({ text: 'Hello', end });
  });

  test.each([
    [`${hello}data: {"choi`, 'ended before'],
    [`${hello}data: {"error":{"message":"Overloaded"}}\n\ndata: [DONE]\n\n`, 'Overloaded'],
    [`${hello}event: error\ndata: {"message":"Overloaded"}\n\ndata: [DONE]\n\n`, 'Overloaded'],
    [`error: {"message":"No room"}\n\ndata: [DONE]\n\n`, 'No room'],
  ])('fails on %j', async (body, message) => {
    await expect(chat([200, body])).rejects.toThrow(message);
  });

  test('is limited by max_completion_tokens where max_tokens is refused', async () => {
    const refusal = JSON.stringify({ error: { message: "Use 'max_completion_tokens' instead." } });
    const { text, sent } = await chat([400, refusal], [200, `${hello}data: [DONE]\n\n`]);
    expect([text, ...sent.map((body) => Object.keys(body).at(-1))]).toEqual([
      'Hello',
      'max_tokens',
      'max_completion_tokens',
    ]);
    await expect(chat([400, refusal], [400, refusal])).rejects.toThrow('400');
  });
});
