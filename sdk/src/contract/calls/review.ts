import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { MAX_KEY } from '../ids';
import { LIMITS } from '../limits';
import { Motive } from '../shapes/actions';
import { Captcha, Nullable, ObjectId, OneOf, PageNumber, PageOf, Paging, Serial, TextUpTo } from '../shapes/primitives';
import { Time, UserId } from '../shapes/primitives';
import { FlagDetails, PostAddress, PostUnderReview, QueueName, UserUnderReview } from '../shapes/review';
import { Editing } from '../shapes/revisions';
import { TagInput } from '../shapes/tags';
import { UserBrief } from '../shapes/users';
import { AUDIT_AREAS } from '../statuses';

const ReasonText = Type.Optional(TextUpTo(LIMITS.reasonText.max));
const flagging = { report_type: Type.Integer(), content: ReasonText, ...Captcha };
const OnePage = Type.Object({ page: PageNumber });
const ReviewId = Type.Integer({ minimum: 1, maximum: MAX_KEY });
const Decision = Type.Object({ review_id: ReviewId, status: OneOf(['approve', 'reject']) });

const reasons = {
  summary: 'The reasons on offer for an action',
  input: Type.Object({
    object_type: OneOf(['question', 'answer', 'comment', 'user']),
    action: OneOf(['flag', 'close', 'review', 'status']),
  }),
  reply: Type.Array(Motive),
};

export const reviewCalls = defineCalls({
  'GET reasons': { ...reasons, access: 'activated' },
  'POST report': {
    summary: 'Flag a question, an answer or a comment',
    access: 'activated',
    input: Type.Object({ object_id: ObjectId, ...flagging }),
  },
  'POST report/user': {
    summary: "Flag a member's profile",
    access: 'activated',
    input: Type.Object({ user_id: UserId, ...flagging }),
  },
  'GET reviewing/type': {
    summary: "The caller's review queues, with how much waits in each",
    access: 'activated',
    input: Type.Object({
      with_users: Type.Optional(Type.Boolean({ description: 'Adds the queues of users, while they hold items' })),
    }),
    reply: Type.Array(Type.Object({ name: QueueName, label: Type.String(), todo_amount: Type.Integer() })),
  },
  'GET report/unreviewed/post': {
    summary: 'The flags on posts: one a page, newest first. Empty unless the caller is staff',
    access: 'activated',
    input: OnePage,
    reply: PageOf(Type.Object({ ...PostUnderReview.properties, ...FlagDetails.properties })),
  },
  'PUT report/review': {
    summary: 'Settle a flag on a post. If the operation fails, the flag goes on waiting',
    access: 'moderator',
    input: Type.Object({
      flag_id: ObjectId,
      operation_type: OneOf(['edit_post', 'close_post', 'delete_post', 'unlist_post', 'ignore_report']),
      close_type: Type.Optional(Type.Integer()),
      close_msg: ReasonText,
      title: Type.Optional(TextUpTo(LIMITS.title.max)),
      content: Type.Optional(TextUpTo(LIMITS.questionBody.max)),
      tags: Type.Optional(Type.Array(TagInput, { maxItems: LIMITS.tagsPerQuestion.max })),
      base_version: Editing.base_version,
    }),
  },
  'GET review/pending/post/page': {
    summary: 'The posts that reviewer plugins have held: one a page, oldest first. Empty unless the caller is staff',
    access: 'activated',
    input: Type.Object({ page: PageNumber, object_id: Type.Optional(ObjectId) }),
    reply: PageOf(
      Type.Object({
        ...PostUnderReview.properties,
        review_id: ReviewId,
        submitter_display_name: Type.String({ description: 'The plugin' }),
        reason: Type.String(),
      }),
    ),
  },
  'PUT review/pending/post': {
    summary: 'Publish or delete a held post',
    access: 'moderator',
    input: Type.Object({
      ...Decision.properties,
      base_version: Type.Optional(
        Type.Integer({ description: 'The version that was read. If there is a later one, approval is refused' }),
      ),
    }),
  },
  'GET report/unreviewed/user': {
    summary: 'The flags on profiles: one a page, newest first',
    access: 'staff',
    input: OnePage,
    reply: PageOf(Type.Object({ ...UserUnderReview.properties, ...FlagDetails.properties })),
  },
  'PUT report/review/user': {
    summary: 'Settle a flag on a profile',
    access: 'staff',
    input: Type.Object({ flag_id: ObjectId, operation_type: OneOf(['suspend_user', 'ignore_report']) }),
  },
  'GET review/pending/user/page': {
    summary: 'The sign-ups that wait for approval: one a page, oldest first',
    access: 'staff',
    input: OnePage,
    reply: PageOf(
      Type.Object({
        ...UserUnderReview.properties,
        review_id: ReviewId,
        e_mail: Type.String(),
        mail_verified: Type.Boolean(),
        held_for: Type.Optional(Type.String({ description: 'Which plugin held this sign-up, and why' })),
      }),
    ),
  },
  'PUT review/pending/user': {
    summary: 'Let a new member in, or delete the account',
    access: 'staff',
    input: Decision,
  },
  'DELETE user/spammer': {
    summary: 'Delete an account that is not staff, with all its posts, suggested edits and flags',
    access: 'staff',
    input: Type.Object({ user_id: UserId }),
  },
});

export const adminReviewCalls = defineCalls({
  'GET admin/reasons': { ...reasons, access: 'admin' },
  'PUT admin/report': {
    summary: "Settle a flag on a post with a reviewer's verdict. The text is the new body, or why it is closed",
    access: 'admin',
    input: Type.Object({
      id: ObjectId,
      flagged_type: OneOf([72, 73, 74, 75], 'Keep, edit, close or delete'),
      flagged_content: Type.Optional(TextUpTo(LIMITS.questionBody.max)),
    }),
  },
  'GET admin/audit/page': {
    summary: 'What staff have done, newest first',
    access: 'admin',
    input: Type.Object({
      ...Paging,
      area: Type.Optional(OneOf(AUDIT_AREAS)),
      actor: Type.Optional(Type.String({ maxLength: 100, description: 'Part of the name of who did it' })),
      user: Type.Optional(Type.String({ maxLength: 100, description: 'Part of the name of whom it concerned' })),
      in_days: Type.Optional(Type.Integer({ minimum: 1, maximum: 36_500 })),
    }),
    reply: PageOf(
      Type.Object({
        id: Serial,
        created_at: Time,
        action: Type.String({ description: 'A stable key, such as posts.deleted' }),
        action_name: Type.String(),
        actor: Nullable(UserBrief),
        user: Nullable(UserBrief),
        post: Nullable(PostAddress),
        label: Type.String({ description: 'What it was done to, as that was called then' }),
        detail: Type.String(),
        changes: Type.Array(Type.Object({ key: Type.String(), before: Type.Unknown(), after: Type.Unknown() }), {
          description: 'The exact values of the settings in `detail`, apart from secrets and long texts',
        }),
      }),
    ),
  },
});
