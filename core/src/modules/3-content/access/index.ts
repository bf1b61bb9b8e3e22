export {
  type Access,
  accessOf,
  gateOf,
  guestAccess,
  type MemberAccess,
  moderatesAny,
  pluginAccess,
  reaches,
  reachesAll,
  type ViewContext,
  visitorAccess,
  within,
} from './access';
export { can, denialOf, ensureCan } from './can';
export {
  membersAt,
  postInSpaces,
  postsOnProfile,
  readableAnswers,
  readableComments,
  readablePosts,
  readableQuestions,
  readableTags,
  readersOf,
  tagInSpaces,
  threadInSpaces,
} from './conditions';
export { countedAnswer, countedAnswerOnSite, countedCommentOnSite, countedQuestion, isCounted } from './counted';
export { isInReadableSpace, mayList, mayRead, mayShowOnProfile } from './may-read';
export {
  ANSWER_MENU,
  COMMENT_MENU,
  INVITE_MENU,
  presentMenu,
  QUESTION_MENU,
  SYNONYM_MENU,
  TAG_MENU,
} from './member-actions';
export { bestLevel, isAdmin, loadDirectory } from './space-access';
export { findSpace, presentSpaceBrief, presentSpaceOf, withinSpace } from './space-names';
