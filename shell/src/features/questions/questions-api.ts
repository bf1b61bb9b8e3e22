import { api, read } from '../../api/api';

export const questionsApi = api.injectEndpoints({
  endpoints: (build) => ({
    questions: read(build, 'GET question/page'),
    hotQuestions: read(build, 'GET question/page', { quiet: true }),
    followedTags: read(build, 'GET tags/following', { tags: ['Viewer', 'Tags'], quiet: true }),
  }),
});
