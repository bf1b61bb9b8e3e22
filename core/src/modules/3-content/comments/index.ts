export { deleteComment, editComment, prepareCommentEdit, removeComment } from './change-comment';
export { comments, lockComment, openComment, parentOf, scoreComment, type Comment } from './model';
export * from './places';
export { isWithinEditWindow } from './policy';
export { postComment } from './post-comment';
export { listComments, loadTopComments } from './queries';
