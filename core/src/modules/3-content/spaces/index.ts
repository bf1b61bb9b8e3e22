export { ensureReadersAsShown, reachesBeyond } from './audience';
export { hasChosen, type Space, spaceChoices, spaceGrants, spaces } from './model';
export { choicesOf, holdSpace, lockSpace, requireSpace, withoutMuted } from './queries';
