export { setUpSpaces } from './routes';
export { createSpace } from './save-space';
