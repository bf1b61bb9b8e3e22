import { type Api, requireKey } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { setBookmark } from './set-bookmark';

export function setUpBookmarks(site: Site, api: Api<Access>): void {
  api.on('POST collection/switch', async ({ access, input: { object_id: wireId, bookmark = false } }) => ({
    object_collection_count: await setBookmark(site, access, requireKey('question', wireId), bookmark),
  }));
}
