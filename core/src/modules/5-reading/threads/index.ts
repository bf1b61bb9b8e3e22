export { setUpThreads } from './routes';
