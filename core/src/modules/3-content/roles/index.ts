export { covers, type Grant, holderIdsIn, LIVE_GRANTS, loadGrants, loadRoles, type RolesIn, worksIn } from './queries';
