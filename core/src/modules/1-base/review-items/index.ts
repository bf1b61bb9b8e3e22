export { releaseHold, type ReviewItem, reviewItems, settleItems, submitForReview, waitingItem } from './items';
