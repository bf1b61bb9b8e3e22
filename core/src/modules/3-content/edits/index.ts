export { prepareEdit } from './edit-subject';
export { presentSnapshot, presentSubject } from './present';
export { countSuggestions } from './review-edit';
export { setUpEdits } from './routes';
export { openRevision, openSubject, type Subject } from './subjects';
