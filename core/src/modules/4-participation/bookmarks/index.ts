export { bookmarks, isBookmarked, listBookmarks } from './model';
export { setUpBookmarks } from './routes';
