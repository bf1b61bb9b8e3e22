export { EMOJIS, loadReactions, reactions } from './reactions';
export { setUpReactions } from './routes';
