import { api, read, write } from '../../runtime/api';

const inThread = { tags: ['Viewer', 'Thread'] } satisfies Parameters<typeof read>[2];
const invalidates = { tags: ['Thread'] } satisfies Parameters<typeof write>[2];

export const threadApi = api.injectEndpoints({
  endpoints: (build) => ({
    question: read(build, 'GET question/info', inThread),
    answers: read(build, 'GET answer/page', inThread),
    linkedAnswer: read(build, 'GET answer/info', { ...inThread, quiet: true }),
    comments: read(build, 'GET comment/page', inThread),
    linkedComment: read(build, 'GET comment', { ...inThread, quiet: true }),
    sidebar: read(build, 'GET question/sidebar', { ...inThread, quiet: true }),
    reasons: read(build, 'GET reasons'),

    postAnswer: write(build, 'POST answer', invalidates),
    accept: write(build, 'POST answer/acceptance', invalidates),
    voteUp: write(build, 'POST vote/up', invalidates),
    voteDown: write(build, 'POST vote/down', invalidates),
    react: write(build, 'PUT meta/reaction', invalidates),
    bookmark: write(build, 'POST collection/switch', invalidates),
    invite: write(build, 'PUT question/invitees', invalidates),
    chooseEditors: write(build, 'PUT question/editors', invalidates),
    postComment: write(build, 'POST comment', invalidates),
    editComment: write(build, 'PUT comment', invalidates),
    deleteComment: write(build, 'DELETE comment', invalidates),

    close: write(build, 'PUT question/status', invalidates),
    reopen: write(build, 'PUT question/reopen', invalidates),
    place: write(build, 'PUT question/operation', invalidates),
    convert: write(build, 'PUT question/kind', { tags: ['Thread', 'Site'] }),
    deleteQuestion: write(build, 'DELETE question', invalidates),
    recoverQuestion: write(build, 'POST question/recover', invalidates),
    deleteAnswer: write(build, 'DELETE answer', invalidates),
    recoverAnswer: write(build, 'POST answer/recover', invalidates),
  }),
});
