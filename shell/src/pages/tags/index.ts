export { loadTagList, TagListPage } from './tag-list-page';
export { loadTag, TagPage } from './tag-page';
export { loadTagInfo, TagInfoPage } from './tag-info-page';
