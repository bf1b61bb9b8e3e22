export { relatedIds } from './related';
export { RELATED, setUpSearch } from './routes';
