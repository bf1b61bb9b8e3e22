export { deleteComment, editComment, prepareCommentEdit, removeComment } from './change-comment';
export { type Comment, comments, lockComment, openComment, parentOf, scoreComment } from './model';
export { findPlace, isGone, loadPlaces, mayReach, type Place, presentPlace } from './places';
export { isWithinEditWindow } from './policy';
export { postComment } from './post-comment';
export { listComments, loadTopComments } from './queries';
