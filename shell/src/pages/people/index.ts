export { loadProfile, ProfilePage } from './profile-page';
export { loadUsers, UsersPage } from './users-page';
