export { chooseTags, draftTags, retagged, slugsOf, type TypedTag, withRequiredTag } from './choose-tags';
export { attachTags, countFollower, countQuestion, LISTED_UNDER_TAG, replaceTags, reviveTagsOf } from './counts';
export { ensureTag } from './create-tag';
export { gatherFollowers } from './followers';
export { guardTag, isRestrictedTag } from './guard-tag';
export { markTags } from './mark-tags';
export { lockTags, questionTags, type Tag, tagNames, tags, tagSpaces, type TagSubject } from './model';
export { presentTag, typedTagsOf } from './present';
export {
  currentTagsOf,
  familyOf,
  findTag,
  findTagBySlug,
  hasAnyTag,
  isUnderAmong,
  listMarkedTags,
  loadKnownTags,
  loadQuestionTags,
  loadTags,
  loadTagSlugs,
  lockTag,
  readableTag,
  suggestTags,
  tagIdsMeantBy,
  tagIdsUnder,
  tagsNamed,
  underTags,
} from './queries';
export { checkSlug, ensureSlugIsFree, reviseTag } from './revise-tag';
export { setUpTags } from './routes';
export {
  addMissingTagSpaces,
  countedFor,
  countInSpaces,
  introduceTags,
  LISTED_UNDER_TAG_IN_SPACE,
  missingTagSpaces,
  withdrawTags,
} from './spaces';
