export { prepareEdit } from './edit-subject';
export { mayRollBack } from './policy';
export { presentSnapshot, presentSubject } from './present';
export { countSuggestions } from './review-edit';
export { setUpEdits } from './routes';
export { openRevision, openSubject, type Subject } from './subjects';
