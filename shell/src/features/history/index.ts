export { ReviewPage } from './review-page';
export { TimelinePage } from './timeline-page';
