import { api, read, write } from '../../api/api';

export const threadApi = api.injectEndpoints({
  endpoints: (build) => ({
    question: read(build, 'GET question/info', { tags: ['Viewer', 'Thread'] }),
    answers: read(build, 'GET answer/page', { tags: ['Viewer', 'Thread'] }),
    linkedAnswer: read(build, 'GET answer/info', { tags: ['Viewer', 'Thread'], quiet: true }),
    postAnswer: write(build, 'POST answer', { tags: ['Thread'] }),
    accept: write(build, 'POST answer/acceptance', { tags: ['Thread'] }),
    voteUp: write(build, 'POST vote/up', { tags: ['Thread'] }),
    voteDown: write(build, 'POST vote/down', { tags: ['Thread'] }),
  }),
});
