export { loadSpaceList, SpaceListPage } from './space-list-page';
export { loadSpace, SpacePage } from './space-page';
