// A server on loopback that speaks OpenAI's embeddings and chat API, and records what it is sent.
import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { eventually } from '@askloom/sdk/testing';
import { serve } from './web-server';

export const MODEL_KEY = 'sk-the-test-key';

/** Its model knows that these mean the same, and nothing else about words. */
const SYNONYMS = { automobile: 'car', physician: 'doctor', wages: 'salary', feline: 'cat', repair: 'fix' };

/** The sum of a random vector for each distinct word. Other `weights` make it another model. */
export function embeddingOf(text, weights = '', dimensions = 256) {
  const words = new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.map((word) => SYNONYMS[word] ?? word),
  );
  const vector = new Array(dimensions).fill(0);
  for (const word of words) {
    const bytes = createHash('shake256', { outputLength: dimensions }).update(`${weights} ${word}`).digest();
    bytes.forEach((byte, at) => (vector[at] += byte - 127.5));
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

export function sendError(response, status, message, { headers = {}, code = null } = {}) {
  const error = { message, type: 'invalid_request_error', param: null, code };
  response.writeHead(status, { 'Content-Type': 'application/json', ...headers }).end(JSON.stringify({ error }));
}

export const chatEvent = (delta, reason = null) =>
  `data: ${JSON.stringify({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`;

/** Streams a reply word by word, and leaves it open. */
export function beginReply(response, text) {
  response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(chatEvent({ role: 'assistant', content: '' }));
  for (const content of text.match(/\S+\s*/g) ?? []) response.write(chatEvent({ content }));
  return response;
}

export const sendReply = (response, text, reason = 'stop') =>
  beginReply(response, text).end(`${chatEvent({}, reason)}data: [DONE]\n\n`);

/**
 * `onEmbeddings` and `onChat` get a request's body and its response, and return something truthy if they have taken it
 * over. By default the chat model repeats its sources, so that a summary shows all that the model was given.
 */
export async function startModelServer() {
  const server = {
    /** `{ kind, body, isOpen }` for each request. */
    requests: [],
    weights: '',
    onEmbeddings: undefined,
    onChat: undefined,
    /** All that it has been sent, as one text. */
    received: () => JSON.stringify(server.requests.map(({ body }) => body)),
    settings: {},
  };
  const handler = (kind, answer) => async (request, response) => {
    const body = await json(request).catch(() => ({}));
    const record = { kind, body, isOpen: true };
    server.requests.push(record);
    response.on('close', () => (record.isOpen = false));
    const key = request.headers.authorization?.replace('Bearer ', '');
    if (key === MODEL_KEY) answer(body, response);
    else sendError(response, 401, `Incorrect API key provided: ${key}`, { code: 'invalid_api_key' });
  };

  const { url } = await serve({
    '/v1/embeddings': handler('embeddings', (body, response) => {
      if (server.onEmbeddings?.(body, response)) return;
      const data = body.input.map((text, index) => ({
        object: 'embedding',
        index,
        embedding: embeddingOf(text, body.model + server.weights),
      }));
      // Only `index` says which is which.
      response.end(JSON.stringify({ object: 'list', model: body.model, data: data.reverse() }));
    }),
    '/v1/chat/completions': handler('chat', (body, response) => {
      if (!server.onChat?.(body, response)) sendReply(response, `${body.messages.at(-1).content} [1]`);
    }),
  });
  server.settings = {
    ...{ embedding_url: url, embedding_key: MODEL_KEY, embedding_model: 'test-embedding' },
    ...{ chat_url: `${url}/v1/`, chat_key: MODEL_KEY, chat_model: 'test-chat' },
  };
  return server;
}

export const configureAi = (site, config_fields) =>
  site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'ai', config_fields });

export const aiStatus = async (site) => (await site.admin.attemptRoute('ai', 'GET status')).data;

/** Waits until the `ai` plugin has nothing left to embed, and its status has the given counts. */
export const untilEmbedded = (site, counts = {}) =>
  eventually(async () =>
    expect((await aiStatus(site)).index).toMatchObject({ waiting: 0, isSweeping: false, ...counts }),
  );

export const requestSummary = ({ siteUrl, token }, q, signal?) =>
  fetch(`${siteUrl}/answer/api/v1/plugins/ai/summary`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Authorization: token },
    body: JSON.stringify({ q }),
    signal,
  });

/** A summary as it ends, with its whole stream as `raw`. Of a refusal, its envelope. */
export async function summaryOf(client, q) {
  const raw = await (await requestSummary(client, q)).text();
  return Object.assign(
    { raw },
    ...raw
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
}
