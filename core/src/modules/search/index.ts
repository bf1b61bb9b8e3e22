export { setUpSearch } from './routes';
