export { loadReactions } from './reactions';
export { setUpReactions } from './routes';
