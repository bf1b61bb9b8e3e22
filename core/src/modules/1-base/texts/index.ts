export { type Body, loadExcerpts, loadTexts, type StoredText, texts } from './model';
export { plainTextOf } from './plain-text';
