export { presentArticle } from './present';
export { setUpArticles } from './routes';
