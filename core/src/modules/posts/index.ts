export { loadExcerpts, loadPosts, STATUS_CODES, type Body, type Post, type PostStatus } from './model';
export { plainTextOf } from './plain-text';
export { renderBody, renderSubmission } from './render';
export { guardAgainstRepeat } from './repeats';
export { setUpPosts } from './routes';
export { storePost } from './store';
export { isPublished, listedQuestion, mayOpen, publishedAnswer, publishedQuestion, shownAnswer } from './visibility';
