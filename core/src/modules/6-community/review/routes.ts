import { keyOf, LIMITS, parseId } from '@askloom/sdk/contract';
import type { Api } from '../../../kernel/http';
import type { ReviewItem } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { type Access, can } from '../../3-content/access';
import { refAmong } from '../../3-content/posts';
import { typedTagsOf } from '../../3-content/tags';
import {
  presentFlaggedPost,
  presentFlaggedUser,
  presentQueuedPost,
  presentQueuedUser,
  type QueueContext,
} from './present';
import { countQueues, pageOfQueue, reviewActionOf } from './queues';
import { flagPost, flagUser } from './raise-flag';
import { settleFlag } from './settle-flag';
import { removeSpammer, settleQueuedUser, settleUserFlag } from './settle-member';
import { settleQueuedPost } from './settle-post';

const ACTIONS = {
  edit_post: 'edit',
  close_post: 'close',
  delete_post: 'delete',
  unlist_post: 'unlist',
  ignore_report: 'dismiss',
} as const;

/** The admin API names an action by the number of a reason. */
const ACTIONS_BY_REASON = { 72: 'dismiss', 73: 'edit', 74: 'close', 75: 'delete' } as const;
const SOMETHING_ELSE = 59;

function queueRoutes(site: Site, api: Api<Access>): void {
  const serve =
    <Entry>(
      queue: ReviewItem['queue'],
      view: (site: Site, item: ReviewItem, context: QueueContext) => Promise<Entry>,
    ) =>
    async (
      context: QueueContext & { input: { page?: number; object_id?: string } },
    ): Promise<{ count: number; list: Entry[] }> => {
      if (!can(context.access, reviewActionOf(queue))) return { count: 0, list: [] };
      const { page, object_id: wireId } = context.input;
      const { count, rows } = await pageOfQueue(
        site.db,
        context.access,
        queue,
        page,
        wireId ? (parseId(wireId)?.id ?? 0) : undefined,
      );
      return { count, list: await Promise.all(rows.map((item) => view(site, item, context))) };
    };

  api.on('GET report/unreviewed/post', serve('flagged_post', presentFlaggedPost));
  api.on('GET review/pending/post/page', serve('queued_post', presentQueuedPost));
  api.on('GET report/unreviewed/user', serve('flagged_user', presentFlaggedUser));
  api.on('GET review/pending/user/page', serve('queued_user', presentQueuedUser));

  api.on('GET reviewing/type', async ({ access, input, t }) =>
    // Apache Answer's client cannot draw the queues of users.
    (await countQueues(site, access))
      .filter(({ name }) => input.with_users || !name.endsWith('_user'))
      .map(({ name, count }) => ({
        name,
        label: t(`review.queue.${name}`),
        todo_amount: count,
      })),
  );
}

export function setUpReview(site: Site, api: Api<Access>): void {
  queueRoutes(site, api);

  api.on('POST report', ({ access, input: { object_id: wireId, report_type: reason, content: text = '' } }) =>
    flagPost(site, access, refAmong(parseId(wireId), 'question', 'answer', 'comment'), { reason, text }),
  );
  api.on('POST report/user', ({ access, input: { user_id: userId, report_type: reason, content: text = '' } }) =>
    flagUser(site, access, Number(userId), { reason, text }),
  );

  api.on('PUT report/review', ({ access, input }) =>
    settleFlag(site, access, keyOf('report', input.flag_id), {
      action: ACTIONS[input.operation_type],
      reason: input.close_type,
      text: input.close_msg,
      title: input.title,
      markdown: input.content,
      tags: input.tags && typedTagsOf(input.tags),
      baseVersion: input.base_version,
    }),
  );
  api.on('PUT admin/report', ({ access, input: { id, flagged_type: type, flagged_content: content } }) =>
    settleFlag(site, access, keyOf('report', id), {
      action: ACTIONS_BY_REASON[type],
      reason: SOMETHING_ELSE,
      text: content?.slice(0, LIMITS.reasonText.max),
      markdown: content,
    }),
  );
  api.on('PUT report/review/user', ({ access, input }) =>
    settleUserFlag(site, access, keyOf('report', input.flag_id), input.operation_type === 'suspend_user'),
  );
  api.on('PUT review/pending/post', ({ access, input }) =>
    settleQueuedPost(site, access, input.review_id, input.status === 'approve', input.base_version),
  );
  api.on('PUT review/pending/user', ({ access, input }) =>
    settleQueuedUser(site, access, input.review_id, input.status === 'approve'),
  );
  api.on('DELETE user/spammer', ({ access, input }) => removeSpammer(site, access, Number(input.user_id)));
}
