export { acceptAnswer, mayAccept, moveAcceptance } from './accept-answer';
export { deleteAnswer } from './delete-answer';
export { loadAnswers, lockAnswer, type Answer } from './model';
export { createAnswer, postAnswer } from './post-answer';
export { findAnswerBy, listAnswers, openAnswer } from './queries';
export { scoreAnswer } from './score-answer';
