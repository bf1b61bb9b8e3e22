export { askQuestion, createQuestion } from './ask-question';
export { deleteQuestion } from './delete-question';
export { refreshHotScores } from './hot-score';
export { listQuestions, pageOfQuestions, type QuestionPage } from './list';
export { loadQuestions, lockQuestion, openQuestion, type Question } from './model';
export { presentListItem, presentSummary } from './present';
export { updateQuestion } from './update-question';
export { Views } from './views';
