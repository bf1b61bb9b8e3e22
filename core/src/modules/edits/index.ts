export { mayRollBack } from './policy';
export { presentSnapshot, presentSubject } from './present';
export { setUpEdits } from './routes';
export { openRevision, openSubject, type Subject } from './subjects';
