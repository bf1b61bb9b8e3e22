export { setUpInvitations } from './invitations';
