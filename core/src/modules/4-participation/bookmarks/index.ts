export { bookmarks, isBookmarked, listBookmarks, setUpBookmarks } from './bookmarks';
