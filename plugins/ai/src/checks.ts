// What tells an admin that the settings are wrong.
import { refuse, type SettingProblem } from '@askloom/sdk/server';
import { streamChat } from './api/chat';
import { createEmbeddings } from './api/embeddings';
import { type Endpoint, endpointOf } from './api/endpoint';
import type { AiHost } from './host';
import { messageOf } from './problems';
import type { Settings } from './settings';

/** Within a route's deadline. */
const TIMEOUT_MS = 7000;

export function checkSettings(settings: Settings): SettingProblem[] {
  return (['embedding', 'chat'] as const).flatMap((kind) =>
    settings[`${kind}_model`]?.trim() && !settings[`${kind}_url`]
      ? { field: `${kind}_url`, message: 'check.needs_url' }
      : [],
  );
}

async function check(endpoint: Endpoint | undefined, send: (endpoint: Endpoint) => Promise<unknown>): Promise<unknown> {
  if (!endpoint) return refuse('check.not_set_up');
  try {
    await send(endpoint);
    return { message: 'check.works' };
  } catch (error) {
    return refuse({ key: 'check.failed', values: { error: messageOf(error) } });
  }
}

export function checkEmbeddings(host: AiHost): Promise<unknown> {
  return check(endpointOf(host.settings, 'embedding'), (endpoint) =>
    createEmbeddings(host, endpoint, ['Hello', 'Goodbye'], TIMEOUT_MS),
  );
}

/** The first piece of a reply shows that the address, the key and the model are right. */
export function checkChat(host: AiHost): Promise<unknown> {
  return check(endpointOf(host.settings, 'chat'), async (endpoint) => {
    const pieces = streamChat(host, {
      endpoint,
      messages: [{ role: 'user', content: 'Say OK.' }],
      timeoutMs: TIMEOUT_MS,
    });
    await pieces.next();
    await pieces.return();
  });
}
