export { relatedQuestions } from './like-questions';
export { setUpSearch } from './routes';
