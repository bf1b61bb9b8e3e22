export { EditAnswerPage, EditQuestionPage, loadPost } from './post-pages';
export { CreateTagPage, EditTagPage, loadTagById } from './tag-pages';
