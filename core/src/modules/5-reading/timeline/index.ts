export { setUpTimeline } from './routes';
