export { isBookmarked, listBookmarks, setUpBookmarks } from './bookmarks';
