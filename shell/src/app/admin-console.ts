// The admin's pages and their frame, as one chunk.
export { AdminPage } from '../pages/admin';
export { AdminFrame } from './frame/admin-frame';
