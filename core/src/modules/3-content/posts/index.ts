export { activities, type Activity, cancelActivities, recordActivity } from './activities';
export { auditIfStaff, auditPost, auditTag } from './audit-content';
export { findAnyPost, loadPosts, lockAnyPost, type PostRef, POSTS_IN_THREADS } from './load';
export { joinMentions, type Mentions, mentionsIn } from './mentions';
export {
  type AnswerPost,
  answerPost,
  type CommentPost,
  commentPost,
  isDeleted,
  isPublished,
  type Post,
  type QuestionPost,
  questionPost,
  STATUS_WORDS,
  type ThreadPost,
  threadPostOf,
} from './model';
export { lockPost, NO_SUCH_OBJECT, openPost, openQuestion, refAmong } from './open';
export { presentAddress } from './present';
export { checkReason, presentReason, reasonNamed } from './reasons';
export { linkedPosts } from './references';
export { excerptOf, renderBody, renderSubmission, renderToSave } from './render';
export { renderOnce } from './renderings';
export { unlessRepeated } from './repeats';
export { refreshIfStale } from './rerender';
export {
  dropSuggestionsBy,
  editedBy,
  findSuggestion,
  mentionsOfSubject,
  recordRevision,
  type Revision,
  revisions,
  settleSuggestion,
  type Snapshot,
  snapshotWith,
  suggestRevision,
  tagIdsOf,
  tookEffect,
} from './revisions';
export { setUpPosts } from './routes';
export { approveIfHeld, hold, type ReviewerVerdict, screen, type Sender, statusAfter } from './screening';
export { announceChange, replaceText, storeText, storeTexts } from './store';
export { withOwnTargets } from './targets';
