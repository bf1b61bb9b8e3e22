export { EMOJIS, reactions } from './model';
export { reactionPresenter } from './present';
export { setUpReactions } from './routes';
