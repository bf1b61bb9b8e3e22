export { invitations } from './model';
export { presentInvited } from './present';
export { setUpInvitations } from './routes';
