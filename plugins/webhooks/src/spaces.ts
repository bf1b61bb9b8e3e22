// A restricted space goes only to the endpoints that name it.
import type { PostCard } from '@askloom/sdk/server';
import type { Endpoint, WebhookHost } from './host';

/** Each costs a call, and the panel asks every few seconds. */
const MOST_CHECKED = 20;

const namesIn = (endpoints: Endpoint[]): string[] => [
  ...new Set(endpoints.flatMap(({ spaces = '' }) => spaces.toLowerCase().split(/[\s,;，、]+/)).filter(Boolean)),
];

/** A space also answers to its former slugs. */
async function idOf(host: WebhookHost, slug: string): Promise<number | undefined> {
  try {
    return Number((await host.content.call('GET space', { slug })).id);
  } catch (error) {
    if (Number((error as { code?: number }).code) < 500) return undefined;
    throw error;
  }
}

/** Whether any of these endpoints may be sent this post. */
export async function mayCarry(host: WebhookHost, endpoints: Endpoint[], { space }: PostCard): Promise<boolean> {
  const names = namesIn(endpoints);
  if (!space.isRestricted || names.includes(space.slug)) return true;
  for (const name of names) if ((await idOf(host, name)) === space.id) return true;
  return false;
}

export async function unknownSpacesOf(host: WebhookHost, endpoints: Endpoint[]): Promise<string[]> {
  const names = namesIn(endpoints);
  if (names.length === 0) return [];
  const known = await host.content.call('GET spaces');
  const doubtful = names.filter((name) => !known.some(({ slug }) => slug === name));
  const unknown = [];
  for (const name of doubtful.slice(0, MOST_CHECKED)) if ((await idOf(host, name)) === undefined) unknown.push(name);
  return unknown;
}
