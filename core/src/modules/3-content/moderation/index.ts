export { deletePost, publishPost } from './post-status';
export { removeContentOf } from './remove-content';
