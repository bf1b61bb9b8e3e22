export { changeAnswerStatus, deleteAnswer, publishAnswer } from './delete-answer';
export { type Answer, answers } from './model';
export { createAnswer } from './post-answer';
export { findAnswerBy, listAnswers } from './queries';
export { reviseAnswer } from './revise-answer';
export { setUpAnswers } from './routes';
export { scoreAnswer } from './score-answer';
