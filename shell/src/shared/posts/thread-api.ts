import { api, read, write } from '../../runtime/api';

const inThread = { tags: ['Viewer', 'Thread'] } satisfies Parameters<typeof read>[2];
const outdates = { tags: ['Thread'] } satisfies Parameters<typeof write>[2];

export const threadApi = api.injectEndpoints({
  endpoints: (build) => ({
    question: read(build, 'GET question/info', inThread),
    answers: read(build, 'GET answer/page', inThread),
    linkedAnswer: read(build, 'GET answer/info', { ...inThread, quiet: true }),
    comments: read(build, 'GET comment/page', inThread),
    linkedComment: read(build, 'GET comment', { ...inThread, quiet: true }),
    invited: read(build, 'GET question/invite', { ...inThread, quiet: true }),
    related: read(build, 'GET question/similar/tag', { quiet: true }),
    reasons: read(build, 'GET reasons'),

    postAnswer: write(build, 'POST answer', outdates),
    accept: write(build, 'POST answer/acceptance', outdates),
    voteUp: write(build, 'POST vote/up', outdates),
    voteDown: write(build, 'POST vote/down', outdates),
    react: write(build, 'PUT meta/reaction', outdates),
    bookmark: write(build, 'POST collection/switch', outdates),
    invite: write(build, 'PUT question/invite', outdates),
    postComment: write(build, 'POST comment', outdates),
    editComment: write(build, 'PUT comment', outdates),
    deleteComment: write(build, 'DELETE comment', outdates),

    close: write(build, 'PUT question/status', outdates),
    reopen: write(build, 'PUT question/reopen', outdates),
    place: write(build, 'PUT question/operation', outdates),
    deleteQuestion: write(build, 'DELETE question', outdates),
    recoverQuestion: write(build, 'POST question/recover', outdates),
    deleteAnswer: write(build, 'DELETE answer', outdates),
    recoverAnswer: write(build, 'POST answer/recover', outdates),
  }),
});
