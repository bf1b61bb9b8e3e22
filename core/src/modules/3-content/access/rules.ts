// Who may do what to content that they may read. A rule returns why not, or nothing.
import type { Privilege, Reason, SubjectType } from '@askloom/sdk/contract';
import { MINUTE } from '../../../kernel/clock';
import type { Message } from '../../../kernel/errors';
import { isActivated, isStaff } from '../../../kernel/http';
import { hasPrivilege, whyNot } from '../../2-members/reputation';
import {
  type CommentPost,
  isDeleted,
  isPublished,
  type Post,
  type QuestionPost,
  type ThreadPost,
  unpublishedPartsOf,
} from '../posts/model';
import type { TagSubject } from '../tags/model';
import type { Access } from './access';
import type { Content } from './may-read';

export interface Denial {
  reason: Reason;
  message?: Message;
}

export type Rule<Subject> = (access: Access, subject: Subject) => Denial | undefined;

/** Comments keep no revisions, so their authors may change them only before anyone has had time to rely on them. */
const COMMENT_EDIT_WINDOW_MS = 5 * MINUTE;

const NO_PRIVILEGE = 'error.rank.fail_to_meet_the_condition';
const TOO_LITTLE_REPUTATION = 'error.rank.no_enough_rank_to_operate';

const deniedIf = (isDenied: boolean, reason: Reason, message?: Message): Denial | undefined =>
  isDenied ? { reason, message } : undefined;

const holds = ({ privileges, viewer }: Access, privilege: Privilege): boolean =>
  hasPrivilege(privileges, viewer, privilege);

/** Making a tag does not make it yours. */
const owns = ({ viewer }: Access, content: Content): boolean =>
  isActivated(viewer) && content.type !== 'tag' && content.row.authorId === viewer.id;

function needs(access: Access, privilege: Privilege, reason: Reason = NO_PRIVILEGE): Denial | undefined {
  return holds(access, privilege) ? undefined : { reason, message: whyNot(access.privileges, privilege) };
}

const needsOwnershipOr = (access: Access, content: Content, privilege: Privilege): Denial | undefined =>
  owns(access, content) ? undefined : needs(access, privilege);

const needsMember = ({ viewer }: Access): Denial | undefined =>
  deniedIf(!isActivated(viewer), 'base.unauthorized_error');

const needsStaff = ({ viewer }: Access): Denial | undefined => deniedIf(!isStaff(viewer), 'base.forbidden_error');

const needsPublished = (post?: QuestionPost): Denial | undefined =>
  post && deniedIf(!isPublished(post.row), 'error.question.not_found');

const needsLive = (post?: Post): Denial | undefined => post && deniedIf(isDeleted(post), 'error.object.not_found');

const editWithoutReview: Rule<Exclude<Content, CommentPost>> = (access, content) =>
  needsOwnershipOr(access, content, `${content.type}.edit_without_review`);

const editComment: Rule<CommentPost> = (access, post) => {
  if (holds(access, 'comment.edit')) return undefined;
  return (
    needsOwnershipOr(access, post, 'comment.edit') ??
    deniedIf(isDeleted(post), 'error.object.already_deleted') ??
    deniedIf(access.now - post.row.createdAt >= COMMENT_EDIT_WINDOW_MS, 'error.comment.cannot_edit_after_deadline')
  );
};

const edit: Rule<Content> = (access, content) => {
  if (content.type === 'comment') return editComment(access, content);
  const maySkipReview = !editWithoutReview(access, content);
  const isGone = content.type === 'tag' ? content.row.deleted : isDeleted(content);
  return (
    (maySkipReview ? undefined : needs(access, `${content.type}.edit`)) ??
    deniedIf(isGone, `error.${content.type}.cannot_update`)
  );
};

/** Whether deleting it would take others' work with it, or something that they rely on. */
function isReliedOn({ question, answer }: ThreadPost): boolean {
  if (answer) return answer.score > 0 || question.acceptedAnswerId === answer.id;
  return question.acceptedAnswerId !== null || question.answerCount > 1 || question.answerScore > 0;
}

const deleteContent: Rule<Content> = (access, content) => {
  const privilege = `${content.type}.delete` as const;
  if (holds(access, privilege) || !owns(access, content)) return needs(access, privilege);
  if (content.type === 'comment' || content.type === 'tag') return undefined;
  return deniedIf(isReliedOn(content), `error.${content.type}.cannot_deleted`);
};

const cancelVote =
  (direction: 'up' | 'down'): Rule<Post> =>
  (access, post) =>
    needsMember(access) ??
    deniedIf(unpublishedPartsOf(post).length > 0, 'error.object.not_found') ??
    deniedIf(post.type === 'comment' && direction === 'down', 'error.comment.cannot_vote_down') ??
    deniedIf(owns(access, post), 'error.object.disallow_vote_your_self');

const vote =
  (direction: 'up' | 'down'): Rule<Post> =>
  (access, post) =>
    cancelVote(direction)(access, post) ?? needs(access, `${post.type}.vote_${direction}`, TOO_LITTLE_REPUTATION);

interface Suggestion {
  subjectType: SubjectType;
  authorId?: number;
}

/** Where the subject is optional, leaving it out asks whether the viewer may do that anywhere. */
export const RULES = {
  ask: (access) => needs(access, 'question.add'),
  answer: (access, post?: QuestionPost) =>
    needs(access, 'answer.add') ??
    needsPublished(post) ??
    deniedIf(post?.row.status === 'closed', 'error.answer.question_closed_cannot_add'),
  comment: (access, post?: ThreadPost) => needs(access, 'comment.add') ?? needsLive(post),
  postManyLinks: (access) => needs(access, 'link.url_limit'),
  accept: (access, post: QuestionPost) =>
    needsPublished(post) ??
    deniedIf(!owns(access, post) && !holds(access, 'answer.accept'), NO_PRIVILEGE, {
      key: 'error.answer.only_asker_accepts',
    }),

  voteUp: vote('up'),
  voteDown: vote('down'),
  cancelVoteUp: cancelVote('up'),
  cancelVoteDown: cancelVote('down'),
  react: (access, post: ThreadPost) => needsMember(access) ?? needsLive(post),
  follow: needsMember as Rule<QuestionPost>,
  bookmark: needsMember as Rule<QuestionPost>,
  invite: (access, post?: QuestionPost) => needs(access, 'answer.invite_someone_to_answer') ?? needsPublished(post),
  flag: (access, post?: Post) =>
    deniedIf(post !== undefined && isDeleted(post), 'error.object.already_deleted') ?? needs(access, 'report.add'),

  edit,
  editWithoutReview,
  rollBack: (access, content: Exclude<Content, CommentPost>) =>
    editWithoutReview(access, content) ?? edit(access, content),
  reviewEdit: (access, { subjectType, authorId }: Suggestion) =>
    deniedIf(!holds(access, `${subjectType}.audit`), 'error.revision.no_permission') ??
    deniedIf(authorId === access.viewer?.id, 'error.revision.no_permission', { key: 'error.revision.own' }),

  delete: deleteContent,
  recover: (access, { type }: Exclude<Content, CommentPost>) => needs(access, `${type}.undeleted`),
  close: (access, post: QuestionPost) => needs(access, 'question.close') ?? needsPublished(post),
  reopen: (access, post: QuestionPost) => needs(access, 'question.reopen') ?? needsPublished(post),
  pin: (access) => needs(access, 'question.pin'),
  unpin: (access) => needs(access, 'question.unpin'),
  hide: (access) => needs(access, 'question.hide'),
  show: (access) => needs(access, 'question.show'),
  reviewQueues: needsStaff,

  useNewTags: (access) => needs(access, 'tag.add', TOO_LITTLE_REPUTATION),
  useReservedTags: (access) => needs(access, 'tag.use_reserved_tag'),
  createTag: needsStaff,
  mergeTags: needsStaff,
  setSynonyms: (access, tag?: TagSubject) =>
    needs(access, 'tag.synonym') ?? deniedIf(tag?.row.deleted ?? false, 'error.tag.not_found'),
} satisfies Record<string, Rule<never>>;
