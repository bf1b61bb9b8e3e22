// The admin's pages and their frame, as one chunk.
export * from '../pages/admin';
export { AdminFrame } from './frame/admin-frame';
