export { acceptAnswer, mayAccept } from './accept-answer';
export { deleteAnswer, mayDeleteAnswer, publishAnswer } from './delete-answer';
export { type Answer, answers, loadAnswers, lockAnswer } from './model';
export { askAndAnswer, createAnswer, postAnswer } from './post-answer';
export { findAnswerBy, listAnswers, openAnswer } from './queries';
export { reviseAnswer } from './revise-answer';
export { scoreAnswer } from './score-answer';
export { findPost, isLive, lockPost, type ThreadPost } from './thread-post';
