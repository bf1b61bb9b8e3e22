export { moveFollowers } from './follow';
export { followedIds, isFollowing } from './model';
export { recommendQuestions } from './recommend';
export { setUpFollows } from './routes';
