export { moveFollowers } from './follow';
export { followedIds, follows, isFollowing } from './model';
export { recommendQuestions } from './recommend';
export { setUpFollows } from './routes';
