export { manageProfile } from './edit-profile';
export { requireOwner } from './owner';
export { presentProfileWithCounts } from './post-routes';
export { setUpProfiles } from './routes';
