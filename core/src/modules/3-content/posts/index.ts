export { activities, type Activity, cancelActivities, recordActivity } from './activities';
export { auditIfStaff, auditPost, auditTag } from './audit-content';
export { STATUS_WORDS } from './model';
export { checkMotive, motiveNamed, presentMotive } from './reasons';
export { linkedPosts, mentionsIn } from './references';
export { renderBody, renderSubmission } from './render';
export { guardAgainstRepeat } from './repeats';
export {
  dropSuggestionsBy,
  editColumns,
  editedBy,
  findSuggestion,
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
export { approveIfHeld, hold, type Objection, screen, type Sender, statusAfter } from './screening';
export { announceChange, refreshIfStale, replaceText, storeText } from './store';
export {
  answerOnProfile,
  isListed,
  isPublished,
  listedQuestion,
  mayOpen,
  mayPointAt,
  publishedAnswer,
  publishedQuestion,
  questionOnProfile,
  shownAnswer,
} from './visibility';
