import { parseId } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../access';
import { loadKnownTags, presentTag } from '../tags';
import { followTags, setFollowing } from './follow';
import { followedIds } from './model';

export function setUpFollows(site: Site, api: Api<Access>): void {
  api.on('POST follow', async ({ access, input }) => {
    const ref = parseId(input.object_id);
    if (!ref) throw new Refusal('error.object.not_found');
    return { follows: await setFollowing(site, access, ref, !input.is_cancel), is_followed: !input.is_cancel };
  });

  api.on('PUT follow/tags', ({ access, input }) => followTags(site, access, input.slug_name_list ?? []));

  api.on('GET tags/following', async ({ access, viewer }) => {
    const tags = await loadKnownTags(site.db, access, await followedIds(site.db, viewer, 'tag'));
    return tags.filter(({ deleted }) => !deleted).map((tag) => presentTag(site, tag));
  });
}
