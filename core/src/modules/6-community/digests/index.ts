export { setUpDigests } from './routes';
