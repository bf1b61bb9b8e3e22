export { GroupListPage, loadGroupList } from './group-list-page';
export { GroupPage, loadGroup } from './group-page';
