export { requireOwner } from './owner';
export { viewProfile } from './post-routes';
export { setUpProfiles } from './routes';
