export { regroup } from './change-members';
export { followRename } from './follow-rename';
export { builtInGroupIdsOf, groupIdsOf, isInGroup, memberOf, membershipsOf, sourcesAmong } from './membership';
export { findGroupByHandle, type Group, groupDomains, groupMappings, groupMembers, groups, isBuiltIn } from './model';
export { readPasted } from './pasted-people';
export { presentGroupBrief } from './present';
export { hasOwnGroups, loadGroups, lockGroup, ownersOf } from './queries';
export { setUpGroups } from './routes';
export { createGroup } from './save-group';
