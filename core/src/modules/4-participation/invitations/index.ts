export { invitations } from './model';
export { presentInvited, presentInvitedGroups } from './present';
export { setUpInvitations } from './routes';
