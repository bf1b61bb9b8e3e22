import type { MemberAction, Privilege } from '@askloom/sdk/contract';
import { isActivated, type Viewer } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { may } from '../../2-members/reputation';
import type { Answer } from '../../3-content/answers';
import { type Comment, isWithinEditWindow } from '../../3-content/comments';
import type { Question } from '../../3-content/questions';
import type { Tag } from '../../3-content/tags';

interface Standing {
  site: Site;
  can: (privilege: Privilege) => boolean;
  isAuthor: boolean;
}

type Offer<Subject> = [
  action: MemberAction['action'],
  type: MemberAction['type'],
  when: (subject: Subject, standing: Standing) => boolean,
];

export const QUESTION_ACTIONS: Offer<Question>[] = [
  ['report', 'reason', () => true],
  ['edit', 'edit', ({ status }, { can, isAuthor }) => status !== 'deleted' && (isAuthor || can('question.edit'))],
  ['close', 'confirm', ({ status }, { can }) => status === 'normal' && can('question.close')],
  ['reopen', 'confirm', ({ status }, { can }) => status === 'closed' && can('question.reopen')],
  ['pin', 'confirm', ({ pinned, unlisted }, { can }) => !pinned && !unlisted && can('question.pin')],
  ['hide', 'confirm', ({ pinned, unlisted }, { can }) => !pinned && !unlisted && can('question.hide')],
  ['unpin', 'confirm', ({ pinned }, { can }) => pinned && can('question.unpin')],
  ['show', 'confirm', ({ unlisted }, { can }) => unlisted && can('question.show')],
  [
    'delete',
    'confirm',
    ({ status }, { can, isAuthor }) => status !== 'deleted' && (isAuthor || can('question.delete')),
  ],
  ['undelete', 'confirm', ({ status }, { can }) => status === 'deleted' && can('question.undeleted')],
];

export const QUESTION_EXTRAS: Offer<Question>[] = [
  ['invite_other_to_answer', 'confirm', (_, { can }) => can('answer.invite_someone_to_answer')],
];

export const ANSWER_ACTIONS: Offer<Answer>[] = [
  ['report', 'reason', () => true],
  ['edit', 'edit', ({ status }, { can, isAuthor }) => status !== 'deleted' && (isAuthor || can('answer.edit'))],
  ['delete', 'confirm', ({ status }, { can, isAuthor }) => status !== 'deleted' && (isAuthor || can('answer.delete'))],
  ['undelete', 'confirm', ({ status }, { can }) => status === 'deleted' && can('answer.undeleted')],
];

export const COMMENT_ACTIONS: Offer<Comment>[] = [
  ['report', 'reason', () => true],
  [
    'edit',
    'edit',
    (comment, { site, can, isAuthor }) => can('comment.edit') || (isAuthor && isWithinEditWindow(site, comment)),
  ],
  ['delete', 'reason', (_, { can, isAuthor }) => isAuthor || can('comment.delete')],
];

export const TAG_ACTIONS: Offer<Tag>[] = [
  ['edit', 'edit', ({ deleted }, { can }) => !deleted && can('tag.edit')],
  ['delete', 'reason', ({ deleted }, { can }) => !deleted && can('tag.delete')],
  ['undelete', 'confirm', ({ deleted }, { can }) => deleted && can('tag.undeleted')],
];

export const SYNONYM_ACTIONS: Offer<Tag>[] = [
  ['edit', 'edit', ({ deleted }, { can }) => !deleted && can('tag.synonym')],
];

/** Who is looking, and in which language. */
export interface Audience {
  viewer: Viewer;
  t: Translate;
}

/** The reply says what the viewer may do, so that no client repeats a rule. */
export function actionsOn<Subject extends object>(
  site: Site,
  { viewer, t }: Audience,
  subject: Subject,
  offers: Offer<Subject>[],
): MemberAction[] {
  if (!isActivated(viewer)) return [];
  const standing: Standing = {
    site,
    can: (privilege) => may(site, viewer, privilege),
    isAuthor: 'authorId' in subject && subject.authorId === viewer.id,
  };
  return offers
    .filter(([, , when]) => when(subject, standing))
    .map(([action, type]) => ({ action, type, name: t(`action.${action}`) }));
}
