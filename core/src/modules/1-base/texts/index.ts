export { type Body, loadExcerpts, loadHtmlStarts, loadTexts, type StoredText, texts } from './model';
export { ensurePageFits } from './page-weight';
export { plainTextOf } from './plain-text';
