export { chooseTags, draftTags, type TypedTag, withRequiredTag } from './choose-tags';
export { attachTags, countFollower, countQuestion, LISTED_UNDER_TAG, replaceTags, reviveTagsOf } from './counts';
export { ensureTag } from './create-tag';
export { gatherFollowers } from './followers';
export { markTags } from './mark-tags';
export { lockTag, lockTags, questionTags, type Tag, tags, type TagSubject } from './model';
export { presentTag, typedTagsOf } from './present';
export {
  currentTagsOf,
  familyOf,
  findTag,
  hasAnyTag,
  listMarkedTags,
  loadQuestionTags,
  loadTags,
  readableTag,
  suggestTags,
  taggedWith,
  tagsNamed,
  underTags,
} from './queries';
export { checkSlug, ensureSlugIsFree, reviseTag } from './revise-tag';
export { setUpTags } from './routes';
