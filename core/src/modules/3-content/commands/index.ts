export { loadAdditions } from './offers';
export { additionsPresenter, presentAdditions } from './present';
