export { deleteComment, prepareCommentEdit } from './change-comment';
export { type Comment, comments, scoreComment } from './model';
export { publishComment } from './post-comment';
export { listComments, loadTopComments } from './queries';
export { setUpComments } from './routes';
