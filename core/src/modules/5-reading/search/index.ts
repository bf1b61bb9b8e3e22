export { setUpSearch } from './routes';
export { relatedQuestions } from './like-questions';
