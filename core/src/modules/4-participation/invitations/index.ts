export { invitations } from './model';
export { setUpInvitations } from './routes';
