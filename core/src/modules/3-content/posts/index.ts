export { activities, type Activity, cancelActivities, recordActivity } from './activities';
export { auditIfModerator, auditPost, auditTag } from './audit-content';
export { type Draft, type Guarded, type Guarding, guardPost, verdictOf } from './guard-post';
export { findAnyPost, loadPosts, lockAnyPost, type PostRef, POSTS_IN_THREADS } from './load';
export {
  joinMentions,
  meaningOfGroup,
  meaningsOf,
  namesMentionedIn,
  renamerFor,
  type Mentions,
  mentionsIn,
  mentionsOf,
  MOST_TOLD,
} from './mentions';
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
  unpublishedPartsOf,
} from './model';
export { lockPost, NO_SUCH_OBJECT, openPost, openQuestion, refAmong } from './open';
export { presentAddress } from './present';
export { checkReason, presentReason, reasonNamed } from './reasons';
export { linkedPosts, readableNote } from './references';
export { excerptOf, renderBodies, renderBody, renderSubmission, renderToSave } from './render';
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
export { sanitizeView } from './sanitize';
export { approveIfHeld, hold, type ReviewerVerdict, screen, type Sender, statusAfter } from './screening';
export { announceChange, announceThreads, replaceText, storeText, storeTexts } from './store';
export { withOwnTargets } from './targets';
export { unreachedAmong, withWarning } from './unreached';
export { deleteUnshownUploads, guardUploads, recordUploadUses } from './upload-uses';
export { outlineOf } from './targets';
