export { type Access, gateOf, type MemberAccess, type ViewContext, visitorAccess } from './access';
export { can, denialOf, ensureCan } from './can';
export {
  postsOnProfile,
  readableAnswers,
  readableComments,
  readablePosts,
  readableQuestions,
  readersOf,
} from './conditions';
export { countedAnswer, countedAnswerOnSite, countedCommentOnSite, countedQuestion, isCounted } from './counted';
export { mayList, mayRead, mayShowOnProfile } from './may-read';
export {
  ANSWER_MENU,
  COMMENT_MENU,
  INVITE_MENU,
  presentMenu,
  QUESTION_MENU,
  SYNONYM_MENU,
  TAG_MENU,
} from './member-actions';
