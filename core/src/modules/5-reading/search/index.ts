export { relatedIds, relatedLists } from './related';
export { RELATED, setUpSearch } from './routes';
