// The menus in replies, which say what the viewer may do so that no client repeats a rule.
import type { MemberAction } from '@askloom/sdk/contract';
import type { AnswerPost, CommentPost, QuestionPost } from '../posts/model';
import type { TagSubject } from '../tags/model';
import type { ViewContext } from './access';
import { type ActionOn, can } from './can';
import type { Content } from './may-read';

type MenuItem<Subject extends Content> = [
  name: MemberAction['action'],
  type: MemberAction['type'],
  action: ActionOn<Subject>,
  /** Leaves out what would change nothing, such as pinning a pinned question. */
  appliesTo?: (row: Subject['row']) => boolean,
];

export const QUESTION_MENU: MenuItem<QuestionPost>[] = [
  ['report', 'reason', 'flag'],
  ['edit', 'edit', 'edit'],
  ['close', 'confirm', 'close', ({ status }) => status === 'normal'],
  ['reopen', 'confirm', 'reopen', ({ status }) => status === 'closed'],
  ['pin', 'confirm', 'pin', ({ pinned, unlisted }) => !pinned && !unlisted],
  ['hide', 'confirm', 'hide', ({ pinned, unlisted }) => !pinned && !unlisted],
  ['unpin', 'confirm', 'unpin', ({ pinned }) => pinned],
  ['show', 'confirm', 'show', ({ unlisted }) => unlisted],
  ['delete', 'confirm', 'delete', ({ status }) => status !== 'deleted'],
  ['undelete', 'confirm', 'recover', ({ status }) => status === 'deleted'],
];

export const INVITE_MENU: MenuItem<QuestionPost>[] = [['invite_other_to_answer', 'confirm', 'invite']];

export const ANSWER_MENU: MenuItem<AnswerPost>[] = [
  ['report', 'reason', 'flag'],
  ['edit', 'edit', 'edit'],
  ['delete', 'confirm', 'delete', ({ status }) => status !== 'deleted'],
  ['undelete', 'confirm', 'recover', ({ status }) => status === 'deleted'],
];

export const COMMENT_MENU: MenuItem<CommentPost>[] = [
  ['report', 'reason', 'flag'],
  ['edit', 'edit', 'edit'],
  ['delete', 'reason', 'delete'],
];

export const TAG_MENU: MenuItem<TagSubject>[] = [
  ['edit', 'edit', 'edit'],
  ['delete', 'reason', 'delete', ({ deleted }) => !deleted],
  ['undelete', 'confirm', 'recover', ({ deleted }) => deleted],
];

export const SYNONYM_MENU: MenuItem<TagSubject>[] = [['edit', 'edit', 'setSynonyms']];

export function presentMenu<Subject extends Content>(
  { access, t }: ViewContext,
  menu: MenuItem<Subject>[],
  subject: Subject,
): MemberAction[] {
  if (!access.viewer) return [];
  return menu
    .filter(([, , action, appliesTo]) => (appliesTo?.(subject.row) ?? true) && can(access, action, subject))
    .map(([name, type]) => ({ action: name, type, name: t(`action.${name}`) }));
}
