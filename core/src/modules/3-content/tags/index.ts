export { chooseTags, draftTags, withRequiredTag } from './choose-tags';
export { attachTags, countFollower, countQuestion, LISTED_UNDER_TAG, reviveTagsOf } from './counts';
export { createTag, ensureTag } from './create-tag';
export { deleteTag, recoverTag } from './delete-tag';
export { markTags } from './mark-tags';
export { lockTag, lockTags, questionTags, type Tag, tags } from './model';
export { presentTag, presentTagDetails } from './present';
export {
  familyOf,
  findTag,
  findTagBySlug,
  hasAnyTag,
  listMarkedTags,
  listTags,
  loadQuestionTags,
  loadTags,
  suggestTags,
  synonymsOf,
  taggedWith,
  tagsNamed,
  underTags,
} from './queries';
export { checkSlug, ensureSlugIsFree, reviseTag } from './revise-tag';
export { absorbTag, setSynonyms } from './synonyms';
