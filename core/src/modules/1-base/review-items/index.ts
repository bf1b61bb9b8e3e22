export { releaseHold, type ReviewItem, reviewItems, settleItems, submitForReview } from './items';
