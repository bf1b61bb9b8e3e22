export { invitations, setUpInvitations } from './invitations';
