// The endpoints as the admin's panel shows them.
import { secretFor } from './deliver';
import { holdOn } from './holds';
import type { Endpoint, WebhookHost } from './host';
import { describeSpaces } from './spaces';
import type { EndpointView } from './types';

/** Each costs a call, and the panel asks every few seconds. */
const MOST_TAGS_CHECKED = 20;

export const chosenTagsOf = ({ tags = '' }: Endpoint): string[] => tags.split(/[\s,;[\]]+/).filter(Boolean);

const nameOf = ({ name, url }: Endpoint): string => name?.trim() || new URL(url).host;

/** Those that share a name are told apart by their place in the settings. A chat's path would do, but is its secret. */
export function labelOf(endpoints: Endpoint[], url: string): string | undefined {
  const index = endpoints.findIndex((one) => one.url === url);
  const endpoint = endpoints[index];
  if (!endpoint) return undefined;
  const isShared = endpoints.some((other) => other.url !== url && nameOf(other) === nameOf(endpoint));
  return isShared ? `${nameOf(endpoint)} #${index + 1}` : nameOf(endpoint);
}

/** Asks for each by itself, since a tag also answers to other spellings than its slug. */
async function unknownAmong(host: WebhookHost, names: string[]): Promise<string[]> {
  const known = await host.content.call('GET tags', { tags: names.join(',') });
  const doubtful = names.filter((name) => !known.some(({ slug_name: slug }) => slug === name.toLowerCase()));
  const unknown = [];
  for (const name of doubtful.slice(0, MOST_TAGS_CHECKED))
    if ((await host.content.call('GET tags', { tags: name })).length === 0) unknown.push(name);
  return unknown;
}

export async function describeEndpoints(host: WebhookHost): Promise<EndpointView[]> {
  const { endpoints } = host.settings;
  const views = [];
  for (const url of new Set(endpoints.map((one) => one.url))) {
    const sharing = endpoints.filter((one) => one.url === url);
    const names = [...new Set(sharing.flatMap(chosenTagsOf))];
    views.push({
      url,
      label: labelOf(endpoints, url) ?? url,
      secret: await secretFor(host, url),
      pausedBy: (await holdOn(host, url)).pausedBy,
      unknownTags: names.length > 0 ? await unknownAmong(host, names) : [],
      ...(await describeSpaces(host, sharing)),
    });
  }
  return views;
}
