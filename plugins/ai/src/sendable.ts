// The one rule for which posts may leave the site.
import type { PostDocument } from '@askloom/sdk/server';
import type { AiHost } from './host';

/** The open spaces, and the restricted ones that the admin has chosen. Read it anew before each sending. */
export async function sendableSpaces(host: AiHost): Promise<Set<number>> {
  const spaces = await host.content.call('GET spaces');
  const chosen = new Set(host.settings.restricted_spaces);
  return new Set(
    spaces.filter((space) => !space.is_restricted || chosen.has(Number(space.id))).map(({ id }) => Number(id)),
  );
}

export async function sendableAmong(host: AiHost, posts: PostDocument[]): Promise<PostDocument[]> {
  const spaces = await sendableSpaces(host);
  return posts.filter(({ isListed, spaceId }) => isListed && spaces.has(spaceId));
}
