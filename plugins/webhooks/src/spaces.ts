// A restricted space goes only to the endpoints that name it.
import type { Collection, PostCard } from '@askloom/sdk/server';
import { type Endpoint, hashOf, type WebhookHost } from './host';

/** Each costs a call, and the panel asks every few seconds. */
const MOST_CHECKED = 20;

/** A slug in the settings of an address. */
interface Naming {
  url: string;
  slug: string;
}

const namingsIn = (endpoints: Endpoint[]): Naming[] =>
  endpoints.flatMap(({ url, spaces = '' }) =>
    [...new Set(spaces.toLowerCase().split(/[\s,;，、]+/))].filter(Boolean).map((slug) => ({ url, slug })),
  );

const keyOf = ({ url, slug }: Naming): string => hashOf(`${slug} ${url}`);

const bindingsOf = (host: WebhookHost): Collection<{ spaceId: number }> => host.collection('spaces');

async function lookUp(host: WebhookHost, slug: string): Promise<number | undefined> {
  try {
    return Number((await host.content.call('GET space', { slug })).id);
  } catch (error) {
    if (Number((error as { code?: number }).code) < 500) return undefined;
    throw error;
  }
}

/** A slug stays with the first space that it has named. Another one that takes the slug is not what the admin chose. */
async function spaceIdOf(host: WebhookHost, naming: Naming): Promise<number | undefined> {
  const bound = await bindingsOf(host).get(keyOf(naming));
  if (bound) return bound.spaceId;
  const spaceId = await lookUp(host, naming.slug);
  if (spaceId) await bindingsOf(host).add(keyOf(naming), { spaceId });
  return spaceId;
}

/** After a change of the settings. */
export async function bindSpaces(host: WebhookHost): Promise<void> {
  const namings = namingsIn(host.settings.endpoints);
  const present = new Set(namings.map(keyOf));
  for (const { key } of await bindingsOf(host).find({ limit: 1000 }))
    if (!present.has(key)) await bindingsOf(host).delete(key);
  for (const naming of namings) await spaceIdOf(host, naming);
}

/** Whether any of these endpoints may be sent this post. */
export async function mayCarry(host: WebhookHost, endpoints: Endpoint[], { space }: PostCard): Promise<boolean> {
  if (!space.isRestricted) return true;
  for (const naming of namingsIn(endpoints)) if ((await spaceIdOf(host, naming)) === space.id) return true;
  return false;
}

/** The names of the spaces that these endpoints include, and the slugs that stand for none. */
export async function describeSpaces(
  host: WebhookHost,
  endpoints: Endpoint[],
): Promise<{ spaces: string[]; unknownSpaces: string[] }> {
  const namings = namingsIn(endpoints).slice(0, MOST_CHECKED);
  const all = namings.length > 0 ? await host.content.call('GET spaces') : [];
  const [spaces, unknown] = [new Set<string>(), new Set<string>()];
  for (const naming of namings) {
    const spaceId = String(await spaceIdOf(host, naming));
    const space = all.find(({ id }) => id === spaceId);
    if (space) spaces.add(space.name);
    else unknown.add(naming.slug);
  }
  return { spaces: [...spaces], unknownSpaces: [...unknown] };
}
