export { chooseTags, draftTags, ensureTag, type TagDraft } from './choose-tags';
export { attachTags, countFollower, countQuestion } from './counts';
export { markTags } from './mark-tags';
export type { Tag } from './model';
export { presentTag, presentTagDetails } from './present';
export {
  findTag,
  findTagBySlug,
  listMarkedTags,
  listTags,
  loadQuestionTags,
  loadTags,
  suggestTags,
  taggedWith,
} from './queries';
