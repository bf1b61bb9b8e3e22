export { setUpAccountMerges } from './routes';
