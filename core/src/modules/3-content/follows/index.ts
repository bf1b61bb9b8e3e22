export { followedBy, follows, isFollowing } from './model';
export { setUpFollows } from './routes';
