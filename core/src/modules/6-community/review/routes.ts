import { keyOf, LIMITS, parseId } from '@askloom/sdk/contract';
import { type Api, isStaff } from '../../../kernel/http';
import type { ReviewItem } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { type Reading, viewFlaggedPost, viewFlaggedUser, viewQueuedPost, viewQueuedUser } from './present';
import { countQueues, pageOfQueue } from './queues';
import { flagPost, flagUser } from './raise-flag';
import { settleFlag } from './settle-flag';
import { removeSpammer, settleQueuedUser, settleUserFlag } from './settle-member';
import { settleQueuedPost } from './settle-post';

const OPERATIONS = { 72: 'ignore_report', 73: 'edit_post', 74: 'close_post', 75: 'delete_post' } as const;
const SOMETHING_ELSE = 59;

function queueRoutes(site: Site, api: Api): void {
  const serve =
    <Entry>(queue: ReviewItem['queue'], view: (site: Site, item: ReviewItem, reader: Reading) => Promise<Entry>) =>
    async (
      context: Reading & { input: { page?: number; object_id?: string } },
    ): Promise<{ count: number; list: Entry[] }> => {
      if (!isStaff(context.viewer)) return { count: 0, list: [] };
      const { page, object_id: wireId } = context.input;
      const { count, rows } = await pageOfQueue(site.db, queue, page, wireId ? (parseId(wireId)?.id ?? 0) : undefined);
      return { count, list: await Promise.all(rows.map((item) => view(site, item, context))) };
    };

  api.on('GET report/unreviewed/post', serve('flagged_post', viewFlaggedPost));
  api.on('GET review/pending/post/page', serve('queued_post', viewQueuedPost));
  api.on('GET report/unreviewed/user', serve('flagged_user', viewFlaggedUser));
  api.on('GET review/pending/user/page', serve('queued_user', viewQueuedUser));

  api.on('GET reviewing/type', async ({ viewer, t }) =>
    (await countQueues(site, viewer)).map(({ name, count }) => ({
      name,
      label: t(`review.queue.${name}`),
      todo_amount: count,
    })),
  );
}

export function setUpReview(site: Site, api: Api): void {
  queueRoutes(site, api);

  api.on('POST report', ({ viewer, input }) => flagPost(site, viewer, parseId(input.object_id), input));
  api.on('POST report/user', ({ viewer, input }) => flagUser(site, viewer, Number(input.user_id), input));

  api.on('PUT report/review', ({ viewer, input }) => settleFlag(site, viewer, keyOf('report', input.flag_id), input));
  api.on('PUT admin/report', ({ viewer, input: { id, flagged_type: verdict, flagged_content: content } }) => {
    const closing = { close_type: SOMETHING_ELSE, close_msg: content?.slice(0, LIMITS.reasonText.max) };
    return settleFlag(site, viewer, keyOf('report', id), { operation_type: OPERATIONS[verdict], content, ...closing });
  });
  api.on('PUT report/review/user', ({ viewer, input }) =>
    settleUserFlag(site, viewer, keyOf('report', input.flag_id), input.operation_type === 'suspend_user'),
  );
  api.on('PUT review/pending/post', ({ viewer, input }) => settleQueuedPost(site, viewer, input));
  api.on('PUT review/pending/user', ({ viewer, input }) =>
    settleQueuedUser(site, viewer, input.review_id, input.status === 'approve'),
  );
  api.on('DELETE user/spammer', ({ viewer, input }) => removeSpammer(site, viewer, Number(input.user_id)));
}
