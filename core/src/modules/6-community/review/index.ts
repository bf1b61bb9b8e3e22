export { countQueues } from './queues';
export { setUpReview } from './routes';
