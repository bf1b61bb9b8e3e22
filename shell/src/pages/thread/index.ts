import all from '../../locales/en_US.json?thread';

export { loadThread, QuestionPage } from './question-page';

/** A visitor's first page is most often this one, so it brings only its own strings. */
export const strings = { comments: all.comments, draft: all.draft, history: all.history, thread: all.thread };
