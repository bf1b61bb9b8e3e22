import type { Member } from '../../kernel/http';
import type { Site } from '../site';
import { deletePost, publishPost } from '../threads';
import { lockItem, placeOf } from './queues';

export function settleQueuedPost(site: Site, actor: Member, id: number, approved: boolean): Promise<void> {
  return site.db.write(async (tx) => {
    const place = await placeOf(tx, await lockItem(tx, 'queued_post', id));
    await (approved ? publishPost : deletePost)(site, tx, actor.id, place);
  });
}
